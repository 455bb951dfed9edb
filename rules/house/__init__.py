"""House rules: the steps, dice and trades with which a table adds rules of its own."""
