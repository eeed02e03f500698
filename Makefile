# Each target is one command, which also runs without make. A tool of our own is tools/TARGET.py.

ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
PORT ?= 8000
RUN := $(BIN)/python -m
READY := .venv/installed

.PHONY: serve html lab quick test lint refresh bench handouts homework marks pdf clean

serve: html
	@$(RUN) tools.serve --port $(PORT)

html: $(READY)
	$(BIN)/jupyter-book build -W --keep-going .

lab: $(READY)
	$(RUN) jupyterlab --ServerApp.root_dir=book

quick: $(READY)
	$(RUN) pytest --numprocesses=auto -m "not slow"

test: $(READY)
	$(RUN) pytest --numprocesses=auto --nbval

lint: $(READY)
	$(RUN) tools.lint

refresh: $(READY)
	$(RUN) tools.refresh $(if $(REDRAW),--redraw) $(NOTEBOOKS)

bench: html
	$(RUN) benchmarks

handouts: $(READY)
	$(RUN) tools.handouts

# These two read their settings from the environment, so spaces and quotes in them meet no shell.
homework: $(READY)
	@$(RUN) tools.homework

marks: $(READY)
	@$(RUN) tools.marks

pdf: $(READY)
	$(RUN) tools.pdf

clean:
	$(PYTHON) -m tools.clean

$(READY): requirements.txt pyproject.toml livebook/pyproject.toml
	$(PYTHON) -m tools.setup
