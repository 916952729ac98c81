"""`--profile`: what each cluster is like, and how well each point fits."""
