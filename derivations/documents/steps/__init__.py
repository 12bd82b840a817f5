"""From rows to chains, from chains to the roles of their signs, and from those to steps."""
