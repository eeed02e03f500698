% Takes the place of Jupyter Book's own class, which needs a very large font package for nothing.
\ProvidesClass{jupyterBook}
\def\sphinxdocclass{report}
\LoadClassWithOptions{sphinxmanual}
