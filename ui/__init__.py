"""Cards, buttons, pages and wording: values in, messages out."""
