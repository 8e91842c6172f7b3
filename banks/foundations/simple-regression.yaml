title: Simple linear regression
minutes: 8
topics: [least squares, prediction, confidence interval]

stories:
  - {units: days, x: Temperature (°C), y: Ice creams sold}
  - {units: deliveries, x: Distance (km), y: Time (min)}
  - {units: trees, x: Age (years), y: Girth (cm)}
given:                        # ten whole numbers have exact means and sums of one place
  xs: sorted(subset(seq(6, 30), 10))
  ys: round(rnorm(10, integer(8, 25) + xs*integer(12, 30)/10, 5))
  new_x: integer(xs[1], xs[-2])
require:
  - abs(new_x - mean(xs)) >= 2 and intercept > 2 and between(rss, 70, 500) and steady(slope, 0.00005, 3)
solve:
  fit: lm(ys, xs)
  sxx: 9*var(xs)
  slope: fit.coef[1]
  intercept: mean(ys) - slope*mean(xs)
  fitted: predict(fit, new_x, coef=[intercept, slope])
  rss: round(fit.deviance, 1)
  se: sqrt(rss/8/sxx)
  limits(point): interval(slope - point*se, slope + point*se, "()")

text: |
  For the ten << story.units >> in the plot, $\bar x = << dec(mean(xs)) >>$, $\bar y = << dec(mean(ys)) >>$, $\sum (x_i - \bar x)^2 = << dec(sxx) >>$ and
  $\sum (x_i - \bar x)(y_i - \bar y) = << dec(9*cov(xs, ys)) >>$. Keep at least four decimal places in your working.
figure: {describe: A rising scatter of ten points., x: '<< story.x >>, $x$', y: '<< story.y >>, $y$', height: 3.5, draw: {points: 'zip(xs, ys)'}}
open: true
parts:
  - ask: Find the least-squares line of $y$ on $x$, and use it to predict $y$ at $x = << new_x >>$.
    answers:
      slope: {label: slope, dp: 3, valid: true, mistakes: {1/slope: That ratio is upside down.}}
      intercept: {label: intercept, dp: 2, tolerance: 0.02, valid: true, mistakes: {mean(xs) - slope*mean(ys): You have swapped the means.}}
      fitted: {label: prediction, dp: 2, tolerance: 0.02, mistakes: {slope*new_x: Add the intercept.}}
    solution: |
      The slope is $b = << dec(9*cov(xs, ys)) >>/<< dec(sxx) >> << approx(slope, 3) >>$. The line passes through the means, so the intercept is
      $a = \bar y - b\bar x << approx(intercept, 2) >>$. With $a$ and $b$ unrounded, the prediction is $a + << new_x >>b << approx(fitted, 2) >>$.
  - ask: |
      The residual sum of squares is << dec(rss, 1) >>. Assuming independent normal errors of one variance, find the standard error
      of the slope in (a), and a 95% confidence interval for the true slope.
    answers:
      se: {label: SE, dp: 3, tolerance: 0.001, valid: se > 0, mistakes: {sqrt(rss/9/sxx): A line leaves $n - 2$ degrees of freedom.}}
      slope_limits:
        value: limits(qt(0.975, 8))
        label: 95% CI
        dp: 2
        tolerance: 0.01
        mistakes: {limits(1.96): 'The variance is estimated, so use $t$ and not the normal.'}
    solution: |
      On $10 - 2 = 8$ df, $s^2 = << dec(rss, 1) >>/8$ and $\text{SE} = \sqrt{s^2/<< dec(sxx) >>} << approx(se, 3) >>$. The upper 2.5% point of $t_8$ is 2.306,
      and $b \pm 2.306\,\text{SE}$ gives $<< point(dec([lower(slope_limits), upper(slope_limits)], 2)) >>$.

examples:
  - given: {xs: 'seq(8, 26, 2)', ys: '[30, 28, 41, 37, 50, 44, 58, 52, 66, 64]', new_x: 22}
    expect: {slope: 2.073, intercept: 11.76, fitted: 57.36, se: 0.263}
