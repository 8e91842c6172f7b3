title: Reading plots
style: concept
minutes: 4
topics: [box plot, residuals]

given:
  times: '[*[integer(18, 42) for _ in range(14)], integer(62, 75)]'
  xs: round(runif(40, 0, 10), 1)
  errors: '[round(rnorm(40), 1) for _ in range(4)]'
  faults: shuffle(["none", "none", "curve", "spread"])
require:
  - len(box.out) == 1 and spread >= 6
  - box.stats[1] % 1 == 0 and box.stats[3] % 1 == 0
solve:
  box: boxplot_stats(times)
  middle: box.stats[2]
  spread: box.stats[3] - box.stats[1]
  bend(fault): (xs - 5)^2/3 if fault == "curve" else 0
  noise(fault): xs^2/25 if fault == "spread" else 1
  fits: '[lm(2*xs + bend(f) + noise(f)*es, xs) for f, es in zip(faults, errors)]'
  letter(fault): '[at for at, f in zip("ABCD", faults) if f == fault][0]'

parts:
  - ask: Read the median and the interquartile range of these journey times from the box plot.
    figure:
      describe: A box plot of journey times, with one outlier above.
      boxplot: times
      horizontal: true
      x: {label: Minutes, range: [15, 80], ticks: 'seq(15, 80, 5)'}
      width: 13
      grid: true
    answers:
      middle: {label: Median, tolerance: 1}
      spread: {label: IQR, tolerance: 1}
    solution: The thick line is at << middle >>, and the box runs from << box.stats[1] >> to << box.stats[3] >>.
    solution_figure:
      describe: A histogram of the same times.
      histogram: times
      x: Minutes
      height: 2.5
  - ask: A line was fitted to each of four data sets. Which plot shows that the variance is not constant?
    figure:
      describe: Residuals against fitted values.
      panels: fits
      residuals: panel
    answers:
      fanning:
        options: {A: Plot A, B: Plot B, C: Plot C, D: Plot D}
        shuffle: false
        value: letter("spread")
        mistakes:
          letter("curve"): That plot bends, so its fault is in the mean.
    solution: The residuals in plot << letter("spread") >> fan out as the fitted value grows.

examples:
  - given:
      times: [20, 22, 24, 25, 27, 28, 29, 30, 31, 33, 35, 37, 38, 40, 70]
      xs: seq(1/4, 10, 1/4)
      errors: '[[(i*i*k % 11 - 5)/3 for i in range(40)] for k in [1, 2, 3, 5]]'
      faults: '["none", "spread", "curve", "none"]'
    expect: {middle: 30, spread: 10, fanning: B}
