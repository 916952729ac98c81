"""One folder for each feature. They build on the core, which knows none of them."""
