"""`elbow`: tries each k, and suggests one."""
