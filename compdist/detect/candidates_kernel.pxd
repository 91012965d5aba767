import cython

@cython.locals(i=Py_ssize_t, k=int, holder=int, decayed=double)
cpdef void peaks(
    const int[::1] firsts, const int[::1] afters, const int[::1] holders, const double[::1] weights,
    const double[::1] penalties, double decay, double[::1] scores, double[::1] best)
