"""Cards, buttons, pages and wording: values in, messages out."""

import moved

moved.install()
