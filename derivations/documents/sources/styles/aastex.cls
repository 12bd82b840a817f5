\def\appendix{\@appendix\setcounter{equation}{0}\def\@theequation{\thesection\arabic{equation}}}
