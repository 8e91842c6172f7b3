title: Reading a box plot and residual plots
style: concept
minutes: 8
topics: [box plot, quartiles, residuals]

stories:
  - {times: journeys to work}
  - {times: waits at a clinic}
  - {times: visits to a museum}
sample:                       # every level is on a line of the grid
  q: 5*cumulative([integer(1, 5), *integers(4, 1, 3)])
given:
  times: '[q[0], q[0], q[1], q[1], q[2], q[3], q[3], q[4], 5*floor((q[3] + 3/2*(q[3] - q[1]))/5 + integer(1, 3))]'
  errors: '[e for _ in range(9) for e in shuffle([-15, -8, -3, 3, 8, 15] + integers(6, -3, 3))]'
  faults: shuffle(["none", "curve", "fan", "outlier"])
require:
  - max(times) < 100
  - levels[4] < fence         # or reading off the whisker would earn the mark
solve:
  levels: boxplot_stats(times).stats
  middle: levels[2]
  iqr: levels[3] - levels[1]
  fence: levels[3] + 3/2*iqr
  xs: seq(1, 36)
  ys: '{"none": errors[:36], "curve": errors[6:42] + (xs - 18)^2/3, "fan": errors[12:48]*xs/20, "outlier": [*errors[18:38], 80, *errors[39:]]}'
  plot(fault): '"ABCD"[index(faults, fault)]'

parts:
  - ask: |
      The box plot shows the lengths of some << story.times >>. Read off the median and the interquartile range (IQR).
      By the 1.5 × IQR rule, above what length is a value an outlier?
    figure:
      describe: A box plot of lengths of time, with one outlier above.
      boxplot: times
      horizontal: true
      x: {label: Minutes, range: [0, 100], ticks: 'seq(0, 100, 5)'}
      width: 14
      grid: true
    answers:
      middle: {label: median, unit: min}
      iqr: {label: IQR, unit: min, valid: iqr > 0, mistakes: {'levels[4] - levels[0]': That spans the whiskers. Use the box.}}
      fence: {label: outliers above, unit: min, mistakes: {middle + 3/2*iqr: 'Measure from the upper quartile, not the median.'}}
    open: {}
    solution: |
      The line in the box is the median, << middle >> min. The box runs between the quartiles, so the IQR is $<< levels[3] >> - << levels[1] >> = << iqr >>$ min.
      Outliers lie above $<< levels[3] >> + 1.5 \times << iqr >> = << dec(fence) >>$ min.
  - ask: A straight line was fitted to each of four other data sets. These are the residual plots.
    figure: {describe: Residuals against fitted values., panels: faults, residuals: 'lm(10*xs + ys[panel], xs)'}
    each: {options: {A: Plot A, B: Plot B, C: Plot C, D: Plot D}, shuffle: false}
    answers:
      first_plot:
        ask: Which plot most suggests adding a squared term?
        value: plot("curve")
        mistakes: {plot("fan"): That plot is centred on 0 throughout. Its fault is in the spread.}
      second_plot:
        ask: Which plot most suggests that the variance changes with the mean?
        value: plot("fan")
        mistakes: {plot("outlier"): One stray point is not a trend in the spread.}
    open: {then: 'Say what each plot shows about its model, and what you would do next.'}
    solution: |
      Plot << plot("curve") >> bends, so the mean is not linear: add a squared term. Plot << plot("fan") >> fans out, so the variance grows
      with the mean: transform the response or use weights. Plot << plot("outlier") >> has one outlier: check that observation.
      Plot << plot("none") >> is an even band, which gives no reason to change the model.

examples:
  - given:
      times: [10, 10, 20, 20, 25, 40, 40, 55, 80]
      errors: flatten(repeat([-15, 8, -3, 15, -8, 3], 9))
      faults: '["none", "fan", "curve", "outlier"]'
    expect: {middle: 25, iqr: 20, fence: 70, first_plot: C, second_plot: B}
