"""What all screens are built from: text, messages, controls, pages and charts."""
