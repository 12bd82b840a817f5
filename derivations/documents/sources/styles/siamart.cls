\numberwithin{equation}{section}
