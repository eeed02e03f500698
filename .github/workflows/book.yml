name: Book

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  # So that a day in course/course.yml takes effect by itself. By noon UTC it has begun everywhere.
  schedule:
    - cron: "17 12 * * *"

# The runs of a branch take turns.
concurrency:
  group: book-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ${{ fromJSON(github.event_name == 'schedule' && '["3.13"]' || '["3.11", "3.12", "3.13", "3.14"]') }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Lint and test
        run: bash .ci/run

  publish:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      # The tests built the whole book. This builds the course, as of today.
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: make html
      - name: Ask whether main has moved on, as it has when an old run is started again
        id: newest
        run: |
          git fetch --depth=1 origin main
          echo "commit=$(git rev-parse FETCH_HEAD)" >> "$GITHUB_OUTPUT"
      - if: steps.newest.outputs.commit == github.sha
        uses: actions/upload-pages-artifact@v5
        with:
          name: site-${{ github.run_attempt }}
          path: _build/html
      - if: steps.newest.outputs.commit == github.sha
        id: deploy
        uses: actions/deploy-pages@v5
        with:
          artifact_name: site-${{ github.run_attempt }}
