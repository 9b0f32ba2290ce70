"""Trees: the node interface, and the ways to make one."""
