title: Odds ratio or relative risk?
style: computation
minutes: 6
topics: [odds ratio, relative risk, coefficients]

symbols: {p1: "(0, 1)", p2: "(0, 1)"}
stories:
  - {units: patients, treated: given a new drug, control: given a placebo, common: reports nausea, rare: develops a rash}
  - {units: seeds, treated: soaked overnight, control: sown dry, common: sprouts within a week, rare: produces twin shoots}
  - {units: customers, treated: sent a voucher, control: sent nothing, common: returns within a month, rare: writes a review}
  - {units: batteries, treated: charged fast, control: charged slowly, common: runs warm, rare: fails within a year}
sample:
  risk_ratio: pick(3/2, 2, 3)
  target: integer(2, 12)
  rarity: pick(100, 200, 500, 1000)
given:
  control: (target - risk_ratio) / (risk_ratio * (target - 1))
  treated: risk_ratio * control
  rare_control: 1/rarity
  rare_treated: risk_ratio/rarity
require:
  - target > risk_ratio
  - nice(treated, control, denominator=15)
solve:
  rr: treated/control
  odds_ratio: odds(treated)/odds(control)
  slope: ln(odds_ratio)
  rare_rr: rare_treated/rare_control
  rare_odds_ratio: odds(rare_treated)/odds(rare_control)
  factors: '[odds_ratio/rr, rare_odds_ratio/rare_rr]'
notation:
  OR: p1*(1 - p2)/(p2*(1 - p1))
  RR: p1/p2
  odds1: p1/(1 - p1)
  odds2: p2/(1 - p2)

text: |
  A trial compares << story.units >> << story.treated >> (treated) with << story.units >> << story.control >> (control). An outcome has
  probability $p_1$ in the treated group and $p_2$ in the control group. The relative risk RR and the odds ratio OR both have the
  treated group on top.
parts:
  - ask: For the outcome "<< story.common >>", $p_1 = << treated >>$ and $p_2 = << control >>$. Find RR and OR.
    answers:
      rr:
        label: RR
        valid: rr > 0
      odds_ratio:
        label: OR
        valid: odds_ratio > 0
        mistakes:
          - value: rr
            say: That compares the probabilities. Convert each to odds first.
          - value: 1/odds_ratio
            say: The groups are the wrong way up. The treated group's odds go on top.
      encodes:
        ask: A logistic regression codes treated as 1 and control as 0. Which quantity is the coefficient of treatment, and what is its value?
        options:
          log_or: $\ln \text{OR}$
          log_rr: $\ln \text{RR}$
          plain_or: OR
          difference: $p_1 - p_2$
        value: log_or
        mistakes:
          - value: log_rr
            say: The model is linear in the log odds, not in the log of the probability.
      slope:
        label: coefficient
        mistakes:
          - value: ln(rr)
            say: That is the log of the relative risk. A logistic coefficient is a difference of log odds.
    solution: |
      $\text{RR} = << treated >> \div << control >> = << rr >>$. The odds are $<< odds(treated) >>$ and $<< odds(control) >>$, so
      $\text{OR} = << odds_ratio >>$. The coefficient is the difference between the two groups' log odds, which is
      $\ln \text{OR} = << slope >>$.
  - ask: For the outcome "<< story.rare >>", $p_1 = << dec(rare_treated) >>$ and $p_2 = << dec(rare_control) >>$. Find RR and OR exactly.
    answers:
      rare_rr:
        label: RR
        valid: rare_rr > 0
      rare_odds_ratio:
        label: OR
        valid: rare_odds_ratio > 0
        mistakes:
          - value: rare_rr
            say: That is the relative risk. The odds ratio is close to it here, but give its exact value.
          - value: 1/rare_odds_ratio
            say: The groups are the wrong way up. The treated group's odds go on top.
    solution: |
      Again $\text{RR} = << rare_rr >>$. The odds are now $<< odds(rare_treated) >>$ and $<< odds(rare_control) >>$, so
      $\text{OR} = << rare_odds_ratio >> << approx(rare_odds_ratio, 3) >>$, far closer to RR than in (a).
  - answers:
      identity:
        ask: Starting from OR as one odds divided by the other, prove that $\text{OR} = \text{RR}\,\dfrac{1 - p_2}{1 - p_1}$.
        marks: 2
        hint: steps joined by =; type p1 and p2
        chain: OR = (p1/(1 - p1))/(p2/(1 - p2)) = (p1/p2)*(1 - p2)/(1 - p1) = RR*(1 - p2)/(1 - p1)
        milestones:
          - (p1/(1 - p1))/(p2/(1 - p2))
      deduction:
        ask: Let $p_1 > p_2$. Deduce that OR exceeds RR, and that their ratio tends to 1 as the outcome becomes rare.
        marks: 2
        blocks:
          complements: Since $p_1 > p_2$, we have $1 - p_2 > 1 - p_1 > 0$.
          factor:
            text: So the factor that multiplies RR in the identity exceeds 1.
            after: complements
          larger:
            text: Hence $\text{OR} > \text{RR}$.
            after: factor
          rare: As $p_1$ and $p_2$ tend to 0, both $1 - p_1$ and $1 - p_2$ tend to 1.
          merge:
            text: So the factor tends to 1, and with it $\text{OR}/\text{RR}$.
            after: rare
        distractors:
          reversed: Since $p_1 > p_2$, we have $1 - p_1 > 1 - p_2 > 0$.
          unity: As $p_1$ and $p_2$ tend to 0, RR tends to 1.
      factors:
        label: factors
        labels: [a, b]
        ask: Find the factor $\text{OR}/\text{RR}$ in (a) and in (b).
        mistakes:
          - value: 1/factors
            say: The factor is upside down. The control group's $1 - p_2$ goes on top.
    solution: |
      Regroup the four terms of the odds ratio:
      $$\text{OR} = \frac{p_1/(1 - p_1)}{p_2/(1 - p_2)} = \frac{p_1}{p_2} \cdot \frac{1 - p_2}{1 - p_1} = \text{RR}\,\frac{1 - p_2}{1 - p_1}.$$
      If $p_1 > p_2$ then $1 - p_2 > 1 - p_1 > 0$, so the factor exceeds 1 and $\text{OR} > \text{RR}$. As both probabilities tend to
      0 the factor tends to 1. It is $<< factors[0] >>$ in (a) and $<< factors[1] >>$ in (b).

      Rarity is enough but is not needed: the factor equals $1 + (p_1 - p_2)/(1 - p_1)$, which is also near 1 when $p_1$ is close to $p_2$.

examples:
  - given: {treated: 1/2, control: 1/4, rare_treated: 2/100, rare_control: 1/100}
    expect: {rr: 2, odds_ratio: 3, slope: ln(3), rare_rr: 2, rare_odds_ratio: 99/49, factors: [3/2, 99/98]}
