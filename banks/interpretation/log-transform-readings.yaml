title: Reading a slope after taking logarithms
style: computation
minutes: 9
topics: [transformations, elasticity, linear regression]

stories:
  - {response: a shop's weekly sales, predictor: its spending on advertising}
  - {response: a plot's yield, predictor: the amount of fertiliser applied}
  - {response: a warehouse's rent, predictor: its floor area}
  - {response: a lake's stock of fish, predictor: its surface area}
sample:
  shape: pick("log_x", "log_y", "both")
  small: pick(true, false)
  start: integer(30, 60, 5) if shape == "log_y" else integer(100, 400, 100)
  units: pick(1, -1) if small else pick(10, 15, 20, 25, -20)
  share: pick(1/100, -1/100) if small else pick(1/2, 3/4, 1, 3/2, -1/2)
given:
  form: shape
  b0: integer(1, 6)
  b1: integer(1, 5)/100 if form == "log_y" else integer(2, 8)/10 if form == "both" else integer(12, 40, 2)
  x0: start
  x1: start + units if form == "log_y" else start*(1 + share)
require:
  - not 0.03 < error < 0.1
solve:
  readings: '["adds", "adds_hundredth", "percent", "elasticity"]'
  logs_y: form != "log_x"
  linear: b0 + b1*([x0, x1] if form == "log_y" else ln([x0, x1]))
  predictions: exp(linear) if logs_y else linear
  change: 100*(predictions[1]/predictions[0] - 1) if logs_y else predictions[1] - predictions[0]
  g: x1/x0 - 1
  shortcut: b1*(100*(x1 - x0) if form == "log_y" else 100*g if form == "both" else g)
  error: abs(shortcut/change - 1)
  left: tex("\ln y" if logs_y else "y")
  unit: tex("\%" if logs_y else "")

text: A linear regression relates << story.response >>, $y$, to << story.predictor >>, $x$, each in convenient units. Either variable may be logged first.
parts:
  - ask: |
      <% if boxed %>Match each of these models, in order, to the usual reading of its slope $b$.<% else %>Interpret the slope $b$ in each of these models.<% endif %>
      << table([tex(["y = a + bx", "y = a + b\ln x", "\ln y = a + bx", "\ln y = a + b\ln x"])], ["(i)", "(ii)", "(iii)", "(iv)"]) >>
    open: {}
    answers:
      readings:
        kind: list
        marks: 2
        options:
          adds: One more unit of $x$ adds $b$ to $y$.
          adds_hundredth: A 1% rise in $x$ adds about $b/100$ to $y$.
          percent: One more unit of $x$ changes $y$ by about $100b$ per cent.
          elasticity: A 1% rise in $x$ changes $y$ by about $b$ per cent.
          no_hundred: One more unit of $x$ changes $y$ by about $b$ per cent.
          extra_hundred: A 1% rise in $x$ changes $y$ by about $100b$ per cent.
        mistakes:
          - value: '["adds", "adds_hundredth", "no_hundred", "elasticity"]'
            say: A small change in $\ln y$ is a proportion. It takes a factor of 100 to make it a percentage.
          - value: '["adds", "percent", "adds_hundredth", "elasticity"]'
            say: Units and percentages are exchanged. It is the logged variable that moves by a percentage.
    solution: |
      A small change in a logarithm is a proportional change, since $\ln(1 + g) \approx g$. So a logged variable moves in percentages.

      - In (i), one more unit of $x$ adds exactly $b$ to $y$.
      - In (ii), a 1% rise adds about 0.01 to $\ln x$, and so about $b/100$ to $y$.
      - In (iii), one more unit adds $b$ to $\ln y$, which changes $y$ by about $100b$ per cent if $b$ is small.
      - In (iv), a 1% rise adds about $b/100$ to $\ln y$, which changes $y$ by about $b$ per cent. This $b$ is called an elasticity.
  - ask: |
      The fitted equation is $<< left >> = << b0 >> + << dec(b1) >><% if form == "log_y" %>x<% else %>\ln x<% endif %>$. Predict $y$ at
      $x = << x0 >>$ and at $x = << x1 >>$.<% if boxed %> Round only at the end.<% endif %>
    open:
      then: Give 2 decimal places. In a model for $\ln y$, what does the exponential of a fitted value estimate?
    answers:
      predictions:
        label: predictions
        dp: 2
        marks: 2
        valid: between(predictions, 0, oo)
        mistakes:
          - value: linear
            when: logs_y
            say: Those are predictions of $\ln y$. Transform them back.
      estimand:
        ask: In any model for $\ln y$, what does the exponential of a fitted value estimate, at that $x$?
        options:
          geometric: The geometric mean of $y$
          arithmetic: The arithmetic mean of $y$
          harmonic: The harmonic mean of $y$
          mode: The most likely value of $y$
        value: geometric
        mistakes:
          - value: arithmetic
            say: Averaging and exponentiating cannot be exchanged. The fitted value estimates the mean of $\ln y$.
    solution: |
      <% if logs_y %>The equation gives $\ln y << approx(linear[0], 4) >>$ and $\ln y << approx(linear[1], 4) >>$. Exponentiating, before any rounding, gives
      <% else %>Here $\ln x \approx << dec(ln(x0), 4) >>$ and $<< dec(ln(x1), 4) >>$. The response is not logged, so the equation gives directly
      <% endif %>$y \approx << dec(predictions[0], 2) >>$ and $<< dec(predictions[1], 2) >>$.

      A model for $\ln y$ estimates the mean of $\ln y$, whose exponential is the geometric mean of $y$. That is below the arithmetic mean. A percentage change
      in the one carries over to the other if the errors have the same distribution at every $x$.
  - ask: |
      Without any shortcut, find the <% if logs_y %>percentage change in the predicted $y$<% else %>change in the predicted $y$, in its own units,<% endif %>
      as $x$ goes from << x0 >> to << x1 >> in (b).<% if boxed %> A fall is negative. Round only at the end.<% endif %>
    open:
      then: Give 3 decimal places.
    answers:
      change:
        label: change<% if logs_y %> (%)<% endif %>
        hint: 3 d.p.
        dp: 3
        percent: true
        valid: change != 0
        mistakes:
          - value: shortcut
            say: That is the shortcut, which is only a first-order approximation. Work from the two predictions.
          - value: change/100
            when: logs_y
            say: That is a proportion. Multiply by 100 for a percentage.
    solution: |
      <% if form == "log_x" %>The intercept cancels in the difference, leaving $<< b1 >>\ln(<< x1 >>/<< x0 >>) << approx(change, 3) >>$.
      <% elif form == "log_y" %>The ratio of the predictions is $e^{<< dec(b1*(x1 - x0)) >>}$, so the change is
      $100(e^{<< dec(b1*(x1 - x0)) >>} - 1) << approx(change, 3) >>$ per cent.
      <% else %>The ratio of the predictions is $(<< x1 >>/<< x0 >>)^{<< dec(b1) >>}$, so the change is
      $100(<< dec(1 + g) >>^{<< dec(b1) >>} - 1) << approx(change, 3) >>$ per cent.<% endif %>
  - ask: |
      As a shortcut, estimate the change in (c) by scaling this model's reading from (a) in proportion to the step in $x$.
    open:
      then: Is the shortcut adequate, in that its error is under 5% of the change?
    answers:
      shortcut:
        label: shortcut<% if logs_y %> (%)<% endif %>
        hint: exact
        percent: true
        valid: shortcut != 0
        mistakes:
          - value: shortcut/100 if logs_y else 100*shortcut
            say: A factor of 100 has gone astray. Check which of the quantities are percentages.
          - value: b1*100*100*g if form == "log_y" else b1*(x1 - x0)/(1 if logs_y else 100)
            when: x0 != 100
            say: Units and percentages are confused. A step in $x$ is measured in per cent if $x$ is logged, and in units if it is not.
      adequate:
        ask: Call the shortcut adequate if its error is under 5% of the size of the change in (c). Is it?
        options: {yes: Adequate, no: Not adequate}
        value: error < 0.05
    solution: |
      <% if form == "log_y" %>The step in $x$ is $<< x1 - x0 >>$, and each unit is worth about $<< dec(100*b1) >>\%$.
      <% else %>The step in $x$ is $<< percent(g) >>$, and each 1% is worth about $<< dec(b1 if logs_y else b1/100) >><< unit >>$.<% endif %>
      So the shortcut gives $<< dec(shortcut) >><< unit >>$, against $<< dec(change, 3) >><< unit >>$. Its error is << percent(error, 1) >> of the true change, so it is
      <% if adequate %>adequate. Over so short a step the curve is close to its tangent.
      <% else %>not adequate. It follows the tangent, and over so long a step the curve bends away.<% endif %>

examples:
  - given: {form: '"both"', b0: 5, b1: 0.5, x0: 100, x1: 101}
    expect: {linear: [7.3026, 7.3076], predictions: [1484.13, 1491.53], change: 0.499, shortcut: 1/2, adequate: yes}
  - given: {form: '"log_y"', b0: 5, b1: 0.03, x0: 50, x1: 51}
    expect: {linear: [6.50, 6.53], predictions: [665.14, 685.40], change: 3.045, shortcut: 3, adequate: yes}
