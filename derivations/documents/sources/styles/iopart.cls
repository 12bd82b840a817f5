\def\rmd{\mathrm{d}} \def\rme{\mathrm{e}} \def\rmi{\mathrm{i}} \def\Or{\mathcal{O}} \def\fl{} \def\bi{\mathbf}
\def\case{\frac} \def\tr{\operatorname{tr}} \def\Tr{\operatorname{Tr}}
