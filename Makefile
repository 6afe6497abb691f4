# Every target sets up what it needs, in a virtual environment of its own.
VENV ?= .venv
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := $(VENV)/Scripts
else
PYTHON ?= python3
BIN := $(VENV)/bin
endif
LAYERS := cli library records play rules
# pip compiles the bytecode of a wheel, but not that of a checkout.
COMPILE := $(BIN)/python -m compileall -q -x "tallyhand/.*/" tallyhand $(LAYERS)

.PHONY: demo test test-browser test-windows lint translations coverage fuzz bench clean

demo: $(VENV)/.installed
	@$(BIN)/tallyhand score sample_games/scopone-starter.yaml
	@echo
	@$(BIN)/tallyhand score sample_games/preference-evening.yaml

test: $(VENV)/.installed-fast,test
	@$(COMPILE)
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 8 --dist worksteal

# Install Chromium first.
test-browser: $(VENV)/.installed-test,browser
	$(BIN)/python -m pytest tests/browser/evenings.py

# Install Wine and micromamba first. ONLY names other tests.
test-windows: $(VENV)/.installed-fast,test
	PYTHON="$(abspath $(BIN))/python" tests/windows/run $(ONLY)

# Static checkers know only folders, and not that these are installed under `tallyhand`.
lint: $(VENV)/.installed-lint
	@for folder in $(LAYERS) sample_games; do ln -sfn ../$$folder tallyhand/$$folder; done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Brings each catalogue up to date with the source. NEW=de starts one.
translations: $(VENV)/.installed
	@mkdir -p build
	$(BIN)/pybabel -q extract -k msg -k msg_in:1c,2 -k plural:1,2 --add-location=file --project=tallyhand -o build/messages.pot $(LAYERS)
	$(if $(NEW),$(BIN)/pybabel init -i build/messages.pot -l $(NEW) -o library/locale/$(NEW).po)
	for po in library/locale/*.po; do $(BIN)/pybabel update -i build/messages.pot -l $$(basename $$po .po) -o $$po \
		--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date -w 120; done

coverage: $(VENV)/.installed-fast,test
	$(BIN)/coverage run -m pytest tests/rules tests/records tests/library --ignore tests/records/test_lines.py --ignore tests/records/test_wording.py --ignore tests/records/test_splicing.py
	$(BIN)/coverage report

fuzz: $(VENV)/.installed-fast,test
	HYPOTHESIS_PROFILE=fuzz $(BIN)/python -m pytest tests/records/test_fuzz.py

bench: $(VENV)/.installed-fast,bench
	@$(COMPILE)
	$(BIN)/python -m benchmarks $(ONLY)

clean:
	rm -rf $(VENV) build dist *.egg-info .coverage

# uv may have made the environment already, and leaves out pip.
$(VENV)/.pip:
	test -d $(BIN) || $(PYTHON) -m venv $(VENV)
	@$(BIN)/python -m pip --version > /dev/null 2>&1 || $(BIN)/python -m ensurepip > /dev/null
	@touch $@

$(VENV)/.installed: pyproject.toml | $(VENV)/.pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@$(COMPILE)
	@touch $@

$(VENV)/.installed-%: pyproject.toml | $(VENV)/.pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
