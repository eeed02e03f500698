format: jb-book
root: book/index
parts:
  - caption: "Part I: Foundations"
    numbered: true
    chapters:
      - file: book/01-counterexample
      - file: book/02-mercer
      - file: book/03-fourier
      - file: book/04-rkhs
      - file: book/05-ridge
      - file: book/06-margins
      - file: book/07-svm
  - caption: "Part II: Where the ideas lead"
    numbered: true
    chapters:
      - file: book/08-approximation
      - file: book/09-gaussian-processes
      - file: book/10-pca-and-mmd
  - caption: "Part III: The rest of a course"
    numbered: true
    chapters:
      - file: book/11-generalisation
      - file: book/12-losses
      - file: book/13-strings-and-graphs
      - file: book/14-dependence
      - file: book/15-wide-networks
      - file: book/16-limits
  - caption: Appendices
    chapters:
      - file: book/workbench
      - file: book/recipes
      - file: book/notation
      - file: book/refresher
      - file: book/slides
      - file: book/teaching
      - file: book/reference
      - file: book/accessibility
      - file: book/bibliography
