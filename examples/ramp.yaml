title: A block on a ramp
style: computation
minutes: 3
topics: [forces]

given:
  mass: integer(2, 30)
  angle: integer(15, 40)
  side: pick("left", "right")
solve:
  along: mass*9.8*sin(angle*pi/180)

text: A block of mass << mass >> kg rests on this ramp. Take $g = 9.8$ m/s².
figure:
  describe: A block on a ramp that rises to the << side >> at << angle >> degrees to the horizontal.
  image: [pictures/left.svg, pictures/right.svg]
  choose: side
  width: 6
  draw:
    at: '[(0.7 if side == "left" else 0.3, 0.13)]'
    labels: '[text(angle) + "°"]'
    side: centre
parts:
  - ask: Find the component of its weight along the ramp.
    answers:
      along:
        label: $W_\parallel$
        dp: 1
        unit: N
        mistakes:
          mass*9.8*cos(angle*pi/180): That is the component into the ramp.
    solution: It is $mg\sin\theta << approx(along, 1) >>$ N.
    solution_figure:
      describe: The weight is the hypotenuse of a right triangle, and the side opposite the angle lies along the ramp.
      image: pictures/components.png
      width: 3

examples:
  - given: {mass: 10, angle: 30, side: '"left"'}
    expect: {along: 49}
