\counterwithout{equation}{chapter} \def\@thesection{\arabic{section}}
