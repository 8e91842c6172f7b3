title: Odds ratio or relative risk?
style: computation
minutes: 13
topics: [odds ratio, relative risk, coefficients]

symbols: {p1: "(0, 1)", p2: "(0, 1)"}
stories:
  - {units: patients, treated: given a new drug, control: given a placebo, common: reports nausea, rare: develops a rash}
  - {units: seeds, treated: soaked overnight, control: sown dry, common: sprouts within a week, rare: produces twin shoots}
  - {units: customers, treated: sent a voucher, control: sent nothing, common: returns within a month, rare: writes a review}
  - {units: batteries, treated: charged fast, control: charged slowly, common: runs warm, rare: fails within a year}
sample:
  risk_ratio: pick(3/2, 2, 5/2, 3, 4)
  chances: '[1/10, 1/9, 1/8, 2/15, 1/7, 3/20, 1/6, 1/5, 2/9, 1/4, 4/15, 2/7, 3/10, 1/3, 3/8, 2/5, 4/9, 1/2, 3/5]'
  rarity: pick(100, 125, 200, 250, 400, 500, 1000, 2000)
given:
  control: pick([chance for chance in chances if risk_ratio*chance <= 9/10])
  treated: risk_ratio * control
  rare_control: 1/rarity
  rare_treated: risk_ratio/rarity
require:
  - nice(treated, denominator=20) and nice(odds_ratio, denominator=7)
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
  An outcome has probability $p_1$ among << story.units >> << story.treated >> (treated) and $p_2$ among those << story.control >>
  (control). The relative risk RR and the odds ratio OR compare treated with control.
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
      slope:
        ask: Find the coefficient of treatment (1 if treated, 0 if not) in a logistic regression.
        label: coefficient
        mistakes:
          - value: ln(rr)
            say: That is the log of the relative risk. A logistic coefficient is a difference of log odds.
    open:
      then: |
        Find the coefficient of treatment (coded 1, against 0) in a logistic regression.
    solution: |
      $\text{RR} = << treated >> \div << control >> = << rr >>$. The odds are $<< odds(treated) >>$ and $<< odds(control) >>$, so
      $\text{OR} = << odds_ratio >>$. The coefficient is the difference between the two groups' log odds, which is
      $\ln \text{OR} = << slope >>$.
  - ask: For the outcome "<< story.rare >>", $p_1 = << dec(rare_treated) >>$ and $p_2 = << dec(rare_control) >>$. Find RR and OR.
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
    open: {}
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
            text: The factor that multiplies RR has its top above its bottom, and exceeds 1.
            after: complements
          larger:
            text: OR is RR times a number above 1, and is the larger of the two.
            after: factor
          rare: As $p_1$ and $p_2$ tend to 0, both $1 - p_1$ and $1 - p_2$ tend to 1.
          merge:
            text: $\text{OR}/\text{RR}$ is a ratio of two terms that tend to 1, and tends to 1 itself.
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
    open: |
      Prove that $\text{OR} = \text{RR}\,(1 - p_2)/(1 - p_1)$. Deduce which is the larger when $p_1 > p_2$, and what happens as the
      outcome becomes rare. Illustrate with (a) and (b).
    solution: |
      Regroup the four terms of the odds ratio:
      $$\text{OR} = \frac{p_1/(1 - p_1)}{p_2/(1 - p_2)} = \frac{p_1}{p_2} \cdot \frac{1 - p_2}{1 - p_1} = \text{RR}\,\frac{1 - p_2}{1 - p_1}.$$
      If $p_1 > p_2$ then $1 - p_2 > 1 - p_1 > 0$, so the factor exceeds 1 and $\text{OR} > \text{RR}$. As both probabilities tend to
      0 the factor tends to 1. It is $<< factors[0] >>$ in (a) and $<< factors[1] >>$ in (b).

      Rarity is enough but is not needed: the factor equals $1 + (p_1 - p_2)/(1 - p_1)$, which is also near 1 when $p_1$ is close to $p_2$.

examples:
  - given: {treated: 1/2, control: 1/4, rare_treated: 2/100, rare_control: 1/100}
    expect: {rr: 2, odds_ratio: 3, slope: ln(3), rare_rr: 2, rare_odds_ratio: 99/49, factors: [3/2, 99/98]}
