"""From a text to the arrays that every method works on."""
