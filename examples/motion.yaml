title: Motion along a line
style: computation
minutes: 6
topics: [calculus, integration, tangents]

symbols: {t: real, v: real}
given:
  speed: 3*integer(1, 3)*t^2 + 2*integer(1, 5)*t + integer(1, 9)
  moment: integer(2, 4)
solve:
  position: integrate(speed, t)
  acceleration: at(diff(speed, t), t, moment)
  tangent: v = at(speed, t, moment) + acceleration*(t - moment)

text: After $t$ seconds, a trolley's velocity in metres per second is $v = << speed >>$.
parts:
  - ask: Find the general form of its position.
    answers:
      position:
        label: $\int v\,dt$
        kind: antiderivative
        marks: 2
        mistakes:
          - value: diff(speed, t)
            say: That is the derivative.
    solution: Raise each power by one and divide by the new power. The starting point is unknown, so add a constant.
  - ask: Find its acceleration at $t = << moment >>$, and the tangent to the graph of $v$ against $t$ there.
    answers:
      acceleration:
        label: $a$
        unit: m/s^2
        valid: acceleration > 0
      tangent:
        label: Tangent
        marks: 2
        mistakes:
          - value: v = at(speed, t, moment) + acceleration*t
            say: That line has the right slope, but misses the point.
    solution: The acceleration is $v' = << diff(speed, t) >>$, and is the slope of the tangent $<< tangent >>$.

examples:
  - given: {speed: 3*t^2 + 2*t + 1, moment: 2}
    expect: {position: t^3 + t^2 + t, acceleration: 14, tangent: v = 14*t - 11}
