"""From a file's text to one merged tree of YAML nodes that know their lines."""
