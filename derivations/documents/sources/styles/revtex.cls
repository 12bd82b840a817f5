\def\@thesection{\Roman{section}}
\def\appendix{\@appendix\counterwithin*{equation}{section}\def\@theequation{\thesection\arabic{equation}}}
