POSITIVE_DENSITIES = "positive densities"
