title: Thresholds, the ROC curve and its area
style: computation
minutes: 23
topics: [classification, roc curve]

stories:
  - {model: A screening model, positives: patients with the disease, negatives: patients without it}
  - {model: A spam filter, positives: spam messages, negatives: genuine messages}
  - {model: A fraud detector, positives: fraudulent claims, negatives: honest claims}
  - {model: A storm forecast, positives: days with a storm, negatives: days without one}
sample:
  p_count: integer(3, 5)
  n_count: pick({4, 5, 6} - {p_count})
  size: p_count + n_count
  cuts: sorted(subset(range(7, 15), 2)) + [0, 1]
  # One score lies between the thresholds, and one above them.
  placed: '[integer(cuts[0] + 1, cuts[1] - 1), integer(cuts[1] + 1, 19)]'
  scores: sorted([*placed, *subset(set(range(1, 20)) - {*cuts, *placed}, size - 2)])/20
  # The positives take the first of these ranks, which are turned over if that is worse than chance.
  drawn: shuffle(range(size))
  ranks: drawn if 2*sum(drawn[:p_count]) > p_count*(size - 1) else size - 1 - drawn
given:
  positives: sorted([scores[rank] for rank in ranks[:p_count]], reverse=true)
  negatives: sorted([scores[rank] for rank in ranks[p_count:]], reverse=true)
  low: cuts[0]/20
  high: cuts[1]/20
  scale: pick(1/2, 1/3, 1/4)
require:
  - scale*scores[-1] < low
  - 1/2 < auc < 1
solve:
  P: len(positives)
  N: len(negatives)
  above(scores, c): sum(score > c for score in scores)
  tally(tp, fp): '[tp, fp, N - fp, P - tp]'
  confusion(c): tally(above(positives, c), above(negatives, c))
  rates(t): '[t[0]/(t[0] + t[3]), t[2]/(t[2] + t[1]), t[0]/(t[0] + t[1]), (t[0] + t[2])/sum(t)]'
  is_tally(t): is_whole(t) and min(t) >= 0 and sum(t) == P + N
  counts_low: confusion(low)
  counts_high: confusion(high)
  rates_low: rates(counts_low)
  rates_high: rates(counts_high)
  moves: '[["falls", "same", "rises"][sign(change) + 1] for change in rates_high - rates_low]'
  beaten: '[sum(p > n for n in negatives) + sum(p == n for n in negatives)/2 for p in positives]'
  auc: sum(beaten)/(P*N)
  ranked: sorted([*positives, *negatives], reverse=true)
  roc: '[(above(negatives, c)/N, above(positives, c)/P) for c in [*ranked, 0]]'
  area: sum((b[0] - a[0])*(a[1] + b[1])/2 for a, b in zip(roc[:-1], roc[1:]))
  scaled_auc: auc
  scaled_counts: confusion(low/scale)
  rate_names: '["sensitivity", "specificity", "precision", "accuracy"]'

text: |
  << story.model >> gives scores of << listing(dec(positives, 2)) >> to << story.positives >> (positive), and
  << listing(dec(negatives, 2)) >> to << story.negatives >> (negative). A case is called positive when its score exceeds $c$.
parts:
  - ask: |
      At $c = << dec(low) >>$ and at $c = << dec(high) >>$, give the counts TP, FP, TN, FN, and then the rates: sensitivity, specificity,
      precision, accuracy.
    answers:
      counts_low:
        labels: [[TP, true positives], [FP, false positives], [TN, true negatives], [FN, false negatives]]
        label: counts at $<< dec(low) >>$
        valid: is_tally(counts_low)
        mistakes:
          - value: tally(P - counts_low[0], N - counts_low[1])
            when: counts_low[0] != P/2 or counts_low[1] != N/2
            say: The rule is the wrong way round. A case is called positive when its score is above the threshold.
      rates_low:
        labels: [[sensitivity, TPR, recall], [specificity, TNR], [precision, PPV], accuracy]
        label: rates at $<< dec(low) >>$
        marks: 2
        valid: 0 <= min(rates_low) and max(rates_low) <= 1
        mistakes:
          - value: '[rates_low[0], rates_low[1], rates_low[0], rates_low[3]]'
            say: Precision divides TP by the number of cases *called* positive. Dividing by the actual positives gives sensitivity.
          - value: '[rates_low[0], 1 - rates_low[1], rates_low[2], rates_low[3]]'
            say: FP divided by the negatives is the false-positive rate. Specificity is TN divided by the negatives.
      counts_high:
        labels: [[TP, true positives], [FP, false positives], [TN, true negatives], [FN, false negatives]]
        label: counts at $<< dec(high) >>$
        valid: is_tally(counts_high)
      rates_high:
        labels: [[sensitivity, TPR, recall], [specificity, TNR], [precision, PPV], accuracy]
        label: rates at $<< dec(high) >>$
        marks: 2
        valid: 0 <= min(rates_high) and max(rates_high) <= 1
        mistakes:
          - value: '[rates_high[0], rates_high[1], rates_high[0], rates_high[3]]'
            when: rates_high[0] != rates_high[2]
            say: Precision divides TP by the number of cases *called* positive. Dividing by the actual positives gives sensitivity.
          - value: '[rates_high[0], 1 - rates_high[1], rates_high[2], rates_high[3]]'
            when: rates_high[1] != 1/2
            say: FP divided by the negatives is the false-positive rate. Specificity is TN divided by the negatives.
    open: |
      At $c = << dec(low) >>$ and at $c = << dec(high) >>$, find the confusion matrix, sensitivity, specificity, precision and accuracy.
    solution: |
      TP and FP count the positive and negative cases that score above $c$; a score equal to $c$ is called negative. Sensitivity is TP/<< P >>,
      specificity is TN/<< N >>, precision is TP/(TP + FP) and accuracy is (TP + TN)/<< P + N >>.
      << table([[dec(low), *counts_low, *rates_low], [dec(high), *counts_high, *rates_high]], [tex("c"), "TP", "FP", "TN", "FN", *rate_names]) >>
      So << listing([name + " " + ("stays the same" if move == "same" else move) for name, move in zip(rate_names, moves)]) >>.
      Raising $c$ can never raise sensitivity or lower specificity, but precision and accuracy can go either way.
  - ask: Find the AUC, as the share of (positive, negative) pairs in which the positive case scores higher. A tie counts half.
    answers:
      auc:
        label: AUC
        marks: 2
        valid: 0 < auc < 1
    open: |
      Find the AUC by comparing every positive case with every negative one.
    solution: |
      From the highest down, the positive cases beat << listing(beaten) >> of the negatives. There are $<< P >> \times << N >> = << P*N >>$ pairs, so
      $\text{AUC} = << sum(beaten) >>/<< P*N >> << approx(auc, 3) >>$.
  - ask: |
      List the points (1 − specificity, sensitivity) that the ROC curve passes through as $c$ falls from 1 to 0, including both ends and every
      corner.
    figure:
      describe: Blank axes for the ROC curve, each from 0 to 1.
      width: 4.5
      height: 4.5
      grid: true
      x:
        label: 1 − specificity
        range: [0, 1]
        ticks: seq(0, 1, 1/N)
      y:
        label: sensitivity
        range: [0, 1]
        ticks: seq(0, 1, 1/P)
    answers:
      roc:
        label: curve
        marks: 2
        path: true
        valid: len(roc) > 2 and 0 <= min(roc) and max(roc) <= 1
      roc_plot:
        ask: Draw the ROC curve, and show from your drawing why its area is the answer to (b).
        marks: 2
        on_paper: true
        rubric:
          - A staircase from $(0, 0)$ to $(1, 1)$, with its corners in the right places.
          - Each cell of the grid is one pair, and lies under the curve when the positive case scores higher.
    open: Draw the ROC curve, labelling its corners. Explain why the area under it equals the AUC in (b).
    solution: |
      Plot sensitivity against 1 − specificity. Start at $(0, 0)$ and take the cases from the highest score down. Each positive moves the curve up by $<< 1/P >>$, and each negative moves
      it right by $<< 1/N >>$. It passes through << roc >>.

      Each cell of the grid is one (positive, negative) pair, and lies under the curve exactly when the positive case scores higher. So the
      area is << sum(beaten) >> cells out of << P*N >>, or $<< area >>$, as in (b).
    solution_figure:
      describe: A staircase from (0, 0) to (1, 1) on a grid with one cell for each pair, shaded beneath, with a dashed diagonal.
      width: 4.5
      height: 4.5
      grid: true
      x:
        label: 1 − specificity
        range: [0, 1]
        ticks: seq(0, 1, 1/N)
      y:
        label: sensitivity
        range: [0, 1]
        ticks: seq(0, 1, 1/P)
      draw:
        - area: '[*roc, (1, 0)]'
        - line: '[(0, 0), (1, 1)]'
          stroke: dashed
        - line: roc
        - points: roc
  - ask: Every score is now multiplied by $<< scale >>$. Find the AUC, and the precision at $c = << dec(low) >>$.
    answers:
      scaled_auc:
        label: AUC
        mistakes:
          - value: scale*auc
            say: The AUC is a share of pairs, not a score. Ask whether any pair changes its order.
      scaled_precision:
        label: precision
        value: rates(scaled_counts)[2] if scaled_counts[0] + scaled_counts[1] > 0 else undefined
        mistakes:
          - value: 0
            say: Look at the denominator. When no case is called positive, precision is 0/0.
      lesson:
        ask: What does the AUC measure, and what does it miss?
        rubric:
          - The AUC depends only on how the cases are ranked.
          - It says nothing about calibration, or about performance at a particular threshold.
    open:
      then: |
        What does the AUC measure, and what does it miss?
    solution: |
      Multiplying by a positive constant changes no pair's order, so the AUC is still $<< auc >>$. But the highest score is now
      $<< scale*ranked[0] >>$, below $<< dec(low) >>$, so every case is called negative. Precision is then $0/0$,
      which is undefined.

      The AUC measures ranking alone. It cannot tell whether the scores are well calibrated as probabilities, nor whether a given threshold is useful.

examples:
  - given:
      positives: [0.9, 0.6, 0.3]
      negatives: [0.8, 0.5, 0.2, 0.1]
      low: 0.5
      high: 0.7
      scale: 1/2
    expect:
      counts_low: [2, 1, 3, 1]
      rates_low: [2/3, 3/4, 2/3, 5/7]
      counts_high: [1, 1, 3, 2]
      rates_high: [1/3, 3/4, 1/2, 4/7]
      auc: 3/4
      roc: '[(0, 0), (0, 1/3), (1/4, 1/3), (1/4, 2/3), (1/2, 2/3), (1/2, 1), (3/4, 1), (1, 1)]'
      area: 3/4
      scaled_counts: [0, 0, 4, 3]
      scaled_precision: undefined
