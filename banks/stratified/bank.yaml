title: Three-way tables and stratification
order:
  - table-notation
  - marginal-vs-conditional
  - mantel-haenszel
  - simpson-reversal
  - marginal-global-odds-ratios
  - independence-types
  - joint-conditional-proof
  - collapsibility-proof
