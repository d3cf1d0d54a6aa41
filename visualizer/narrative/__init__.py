"""Facts in, sentences out. Commands, pages and reports share them."""
