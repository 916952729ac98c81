"""What `fit`, `compare` and `elbow` return. Each brings its own timeline, report and JSON."""
