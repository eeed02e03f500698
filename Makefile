PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
READY := .venv/installed
MARKING := .venv/installed-marks
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadgroup
COURSE := $(BIN)/python -m tools

# Notebooks run on the "python3" kernel, which must be the one in .venv.
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: serve html lab quick test lint refresh bench handouts homework marks pdf clean

serve: html
	@$(BIN)/python -m tools.serve --port $(PORT)

html: $(READY)
	$(BIN)/jupyter-book build -W --keep-going .

lab: $(READY)
	$(BIN)/jupyter lab --ServerApp.root_dir=book

quick: $(READY)
	$(PYTEST) -m "not slow"

test: $(MARKING)
	$(PYTEST) --nbval

lint: $(MARKING)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm ci --no-audit --no-fund
	npm run lint

refresh: $(READY)
	$(BIN)/python -m tools.refresh $(if $(REDRAW),--redraw) $(NOTEBOOKS)

bench: html
	$(BIN)/python -m benchmarks

handouts: $(READY)
	$(BIN)/python -m tools.handouts

# The shell reads these settings from its environment, so spaces and quotes in them are safe.
homework: $(READY)
	@$(COURSE).homework -- "$$EXERCISES"

marks: $(MARKING)
	@$(COURSE).marks --seconds "$${PATIENCE:-10}" -- "$$SUBMISSIONS"

pdf: $(READY)
	$(BIN)/python -m tools.pdf

clean:
	rm -rf _build

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14) and \
		"Python 3.11 to 3.14 is needed. Name one, as in: make PYTHON=python3.13")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

$(MARKING): $(READY)
	$(BIN)/python -m pip install --quiet --editable ".[marks]"
	touch $@
