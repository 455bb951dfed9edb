# Install with: ./run check && .venv/bin/pre-commit install
repos:
  - repo: local
    hooks:
      - id: check
        name: ruff, mypy and import-linter
        entry: ./run check
        language: system
        pass_filenames: false
        always_run: true
        stages: [pre-commit]
      - id: test
        name: tests
        entry: ./run test
        language: system
        pass_filenames: false
        always_run: true
        stages: [pre-push]
default_install_hook_types: [pre-commit, pre-push]
