\def\appendix{\@appendix\numberwithin{equation}{section}}
