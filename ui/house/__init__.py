"""The screens for trades between players."""
