title: Arithmetic
order: [halves, squares, reasons]
