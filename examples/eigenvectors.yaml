title: Eigenvalues and an eigenvector
style: computation
minutes: 7
topics: [linear algebra, eigenvalues, inverse]

symbols: {t: real}
sample:                       # a basis with determinant 1 keeps every entry whole
  basis: '[[1, pick(-2, -1, 1, 2)], [0, 1]] @ [[1, 0], [pick(-1, 1), 1]]'
  chosen: subset([-6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6, 7], 2)
given:
  A: basis @ diag(chosen) @ inverse(basis)
require:
  - 0 < min(abs(A)) and max(abs(A)) <= 20
  - trace(A) != 0
solve:
  polynomial: expand(det(A - t*identity(2)))
  spectrum: set(roots(polynomial, t))
  largest: max(eigenvalues(A))
  shifted: A - largest*identity(2)
  direction: '[shifted[0][1], -shifted[0][0]]'
  A_inverse: inverse(A)

text: Let $A = << matrix(A) >>$.
parts:
  - ask: Find the characteristic polynomial $\det(A - tI)$, and the eigenvalues of $A$.
    answers:
      polynomial:
        label: $\det(A - tI)$
        marks: 2
        valid: diff(polynomial, t, 2) == 2
        mistakes:
          - value: t^2 + trace(A)*t + det(A)
            say: The coefficient of $t$ is *minus* the trace.
      spectrum:
        label: eigenvalues
    solution: |
      The trace is $<< trace(A) >>$ and the determinant is $<< det(A) >>$, so the polynomial is
      $<< polynomial >> = << factor(polynomial) >>$. Its roots are << listing(spectrum) >>.
  - ask: Give an eigenvector $(u, v)$ for the larger eigenvalue.
    answers:
      vector:                 # any multiple is right, so the answer is tested rather than compared
        label: $(u, v)$
        marks: 2
        unknowns: [u, v]
        condition: A @ [u, v] == largest*[u, v] and (u != 0 or v != 0)
        value: direction
    solution: |
      For the eigenvalue $<< largest >>$, solve $<< matrix(shifted) >> \begin{pmatrix} u \\ v \end{pmatrix} = 0$.
      The rows are proportional, so the first is enough. Any nonzero multiple of $<< point(direction) >>$ works.
  - ask: Find $A^{-1}$.
    answers:
      A_inverse:
        label: $A^{-1}$
        kind: matrix
        marks: 2
        mistakes:
          - value: det(A)*A_inverse
            when: det(A) != 1
            say: Divide by the determinant as well.
    solution: |
      Swap the diagonal entries, change the signs of the others and divide by $\det A = << det(A) >>$. This gives
      $<< matrix(A_inverse) >>$.

examples:
  - given:
      A: [[4, 1], [2, 3]]
    expect:
      polynomial: t^2 - 7*t + 10
      spectrum: '{2, 5}'
      vector: [1, 1]
      A_inverse: [[3/10, -1/10], [-1/5, 2/5]]
