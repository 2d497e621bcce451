"""Which tasks a request means, and the queries that fetch them."""
