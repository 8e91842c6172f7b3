title: Perfectly separated data
style: proof
minutes: 17
topics: [separation, maximum likelihood]

symbols: {t: positive, p: "(0, 1)", x: real}
stories:
  - {up: a specimen cracks, down: a specimen stays whole, predictor: the furnace setting}
  - {up: a culture dies, down: a culture grows, predictor: the dose of antibiotic}
  - {up: a tone is heard, down: a tone is missed, predictor: the volume setting}
sample:
  size: integer(4, 6)
  left: integer(2, size - 2)
  rising: pick(0, 1)
given:
  xs: sorted(subset(seq(1, 9), size))
  ys: '[1 - rising if i < left else rising for i in range(size)]'
  repeated: pick(pick(left - 1, left), pick(set(range(size)) - {left - 1, left}))
solve:
  gap: index(ys, ys[-1])
  direction: 2*ys[-1] - 1
  ray: direction*[-(xs[gap - 1] + xs[gap]), 2]
  etas: ray[0] + ray[1]*xs
  loglik: -sum(ln(1 + exp(-t*abs(etas))))
  new_x: xs[repeated]
  new_y: 1 - ys[repeated]
  with_y(value): '[x for x, y in zip([*xs, new_x], [*ys, new_y]) if y == value]'
  overlap: max(with_y(0)) > min(with_y(1)) and max(with_y(1)) > min(with_y(0))

# The log-likelihood stands in for any value below the chain's start.
notation:
  l: ln(p) + ln(1 - p) - 1/7
text: |
  Let $y$ be 1 if << story.up if direction > 0 else story.down >>, and let $x$ be << story.predictor >>. The model
  $\operatorname{logit} p = b_0 + b_1x$, with log-likelihood $\ell$, is fitted to the cases
  $(x, y)$ = << listing([point(case) for case in zip(xs, ys)]) >>.
parts:
  - ask: |
      A vector $(b_0, b_1)$ *separates* the data if $b_0 + b_1x$ is positive wherever $y = 1$ and negative wherever $y = 0$. Check that
      $\mathbf{b} = << point(ray) >>$ does, by listing its linear predictors. Then give a separating vector that is not a multiple of $\mathbf{b}$.
    answers:
      etas:
        label: $b_0 + b_1x$
        valid: all(eta != 0 for eta in etas)
      separator:
        label: $(b_0, b_1)$
        unknowns: [b0, b1]
        labels: [[b0, intercept], [b1, slope]]
        condition: all((2*y - 1)*(b0 + b1*x) > 0 for x, y in zip(xs, ys)) and b0*ray[1] != b1*ray[0]
        value: direction*[-(2*xs[gap - 1] + xs[gap]), 3]
    open: |
      Show that $\mathbf{b} = << point(ray) >>$ *separates* the data: $b_0 + b_1x$ is positive where $y = 1$ and negative where $y = 0$.
      Find a separating vector that is not a multiple of it.
    solution: |
      The predictors are << etas >>, positive exactly where $y = 1$. A vector separates the data when $b_1$ is << "positive" if direction > 0 else "negative" >>
      and the predictor changes sign inside the gap, that is $<< xs[gap - 1] >> < -b_0/b_1 < << xs[gap] >>$. The vector $<< point(separator) >>$ is one of many.
  - ask: For the vector $\mathbf{b}$ in (a) and $t > 0$, find $\ell(t\mathbf{b})$.
    answers:
      loglik:
        label: $\ell(t\mathbf{b})$
        marks: 2
        valid: at(loglik, t, 1) < 0
      argument:
        ask: Prove that no maximum likelihood estimate exists.
        marks: 2
        blocks:
          rising: As $t$ grows along $t\mathbf{b}$, the fitted probability of each observed outcome rises towards 1.
          supremum:
            text: The logs of those rising probabilities add up to $\ell(t\mathbf{b})$, which tends to 0.
            after: rising
          finite: At finite coefficients every fitted probability is strictly between 0 and 1.
          below:
            text: A sum of logs of numbers below 1 is negative, and $\ell < 0$ at all finite coefficients.
            after: finite
          none:
            text: The supremum of $\ell$ is 0, and no coefficients attain it.
            after: [supremum, below]
        distractors:
          reached: Once $t$ is large enough, $\ell(t\mathbf{b}) = 0$.
          unbounded: As $t$ grows, $\ell(t\mathbf{b})$ grows without bound.
    open: |
      With $\mathbf{b}$ from (a), find $\ell(t\mathbf{b})$ for $t > 0$, and prove that no maximum likelihood estimate exists.
    solution: |
      Write $\eta_i$ for the predictors in (a). Each has the sign that favours its own outcome, so that outcome has fitted probability
      $1/(1 + e^{-t\lvert\eta_i\rvert})$, and
      $$\ell(t\mathbf{b}) = << loglik >>.$$
      Every term rises with $t$ and tends to 0. At finite coefficients every probability is below 1, so $\ell < 0$. The supremum,
      0, is never attained, and there is no maximum likelihood estimate. It is the coefficients that diverge, not the likelihood.
    solution_figure:
      describe: The data at heights 0 and 1, with three logistic curves that grow steeper across the gap.
      width: 8
      x:
        label: $x$
        range: [min(xs) - 1, max(xs) + 1]
      y:
        label: $p$
        range: [-0.05, 1.05]
        ticks: [0, 1/2, 1]
      draw:
        - curve: expit((ray[0] + ray[1]*x)/2)
          stroke: dotted
          legend: $t = 1/2$
        - curve: expit(ray[0] + ray[1]*x)
          stroke: dashed
          legend: $t = 1$
        - curve: expit(4*(ray[0] + ray[1]*x))
          legend: $t = 4$
        - points: zip(xs, ys)
  - ask: One more case is observed, with $x = << new_x >>$ and $y = << new_y >>$.
    answers:
      no_separator:
        ask: Prove that no vector now separates the data, in the sense of (a).
        marks: 2
        blocks:
          suppose: Suppose that $(b_0, b_1)$ separates the data, and let $\eta = b_0 + << new_x >>b_1$.
          old:
            text: The original case at $x = << new_x >>$ requires $\eta << ">" if new_y == 0 else "<" >> 0$.
            after: suppose
          new:
            text: The new case requires $\eta << "<" if new_y == 0 else ">" >> 0$.
            after: suppose
          clash:
            text: No number satisfies both, which is a contradiction.
            after: [old, new]
        distractors:
          zero: Taking $\eta = 0$ satisfies both.
          flipped: The new case requires $\eta << ">" if new_y == 0 else "<" >> 0$.
      chain:
        ask: |
          Let $p$ be the fitted probability at $x = << new_x >>$. The other cases' terms are negative, so $\ell < \ln p + \ln(1 - p)$. Give a chain from
          $\ln p + \ln(1 - p)$ to the smallest constant $B$ that bounds it for every $p$, and state $B$.
        marks: 2
        vars: p
        chain: ln(p) + ln(1 - p) = ln(p*(1 - p)) = ln(1/4 - (p - 1/2)^2) <= ln(1/4)
        milestones:
          - ["ln(p*(1 - p))", "ln(p - p^2)", "ln(1/4 - (p - 1/2)^2)", "ln((1 - (2p - 1)^2)/4)", "2 ln(sqrt(p*(1 - p)))"]
      bound:
        label: $B$
        value: at(ln(p) + ln(1 - p), p, 1/2)
        mistakes:
          - value: -ln(2)
            say: That counts only one of the two cases at this value of $x$.
      exists_now:
        ask: Does a maximum likelihood estimate exist now?
        options: {yes: "Yes", no: "No"}
        value: overlap
        mistakes:
          - value: yes
            say: Losing strict separation is not enough. The two classes must overlap, not merely touch.
          - value: no
            say: The classes now overlap, so every direction of travel eventually lowers the likelihood.
    open: |
      The case $<< point(new_x, new_y) >>$ is added. Prove that no vector now separates the data as in (a), and that $\ell < -2\ln 2$.
      Does an estimate exist now?
    solution: |
      The two cases at $x = << new_x >>$ share one predictor, which cannot be both positive and negative, so nothing separates the data. Every other term of $\ell$ is negative.
      These two share a fitted probability $p$, and contribute
      $$\ln p + \ln(1 - p) = \ln\bigl(p(1 - p)\bigr) = \ln\left(\tfrac14 - \left(p - \tfrac12\right)^2\right) \le \ln\tfrac14 = -2\ln 2.$$
      <% if overlap %>
      The classes now overlap: those with $y = 0$ span $[<< min(with_y(0)) >>, << max(with_y(0)) >>]$ and those with $y = 1$ span
      $[<< min(with_y(1)) >>, << max(with_y(1)) >>]$. Far enough along any ray some case's probability tends to 0 and $\ell \to -\infty$, so the
      maximum is attained and the estimate exists.
      <% else %>
      The classes touch at $x = << new_x >>$ but do not overlap, which is quasi-complete separation. Along $t\,<< point(direction*[-new_x, 1]) >>$ that
      pair stays at $p = \frac12$ while every other term tends to 0. So $\ell$ approaches $-2\ln 2$ without reaching it, and there is still no estimate.
      <% endif %>
  - ask: Return to the original data, and fit the model by Newton's method.
    answers:
      symptoms:
        ask: What will be seen as the iterations go on?
        options:
          diverge: Coefficients that keep growing in size
          errors: Huge standard errors
          extreme: Fitted probabilities very near 0 and 1
          deviance: A deviance that keeps growing
          wald: Ever more significant Wald tests
        value: '{diverge, errors, extreme}'
      remedies:
        ask: Which of these can cure the trouble?
        options:
          penalty: A Firth or ridge penalty
          drop: Dropping the predictor, or merging its values across the gap
          data: More data, in which the classes overlap
          iterate: More iterations
          rescale: Rescaling $x$
        value: '{penalty, drop, data}'
    open: |
      What will Newton's method report for the original data, and what would help?
    solution: |
      Each iteration moves further along a separating direction. The coefficients grow, the fitted probabilities approach 0 and 1, and the deviance
      falls towards 0. The log-likelihood flattens, so the standard errors grow even faster than the coefficients and the Wald statistics shrink.

      A penalty gives the objective a finite maximum. So does anything that makes the classes overlap: new data, or dropping or coarsening the
      predictor. More iterations only go further along the same path.<% if boxed %> Rescaling $x$ leaves the data separated.<% endif %>

examples:
  - given:
      xs: [1, 2, 3, 4]
      ys: [0, 0, 1, 1]
      repeated: 1
    expect:
      ray: [-5, 2]
      etas: [-3, -1, 1, 3]
      loglik: -2*ln(1 + exp(-t)) - 2*ln(1 + exp(-3*t))
      bound: -2*ln(2)
      exists_now: no
  - given:
      xs: [1, 2, 3, 4]
      ys: [0, 0, 1, 1]
      repeated: 0
    expect: {exists_now: yes}
