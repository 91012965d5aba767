import cython

cdef int END_OF_FILE, NUMBER, TRUTH, NEW_LINE
cdef unsigned long long WORD

@cython.locals(start=Py_ssize_t, lines=Py_ssize_t, i=Py_ssize_t, k=Py_ssize_t, shape=cython.ulonglong,
               kind=cython.ulonglong, ends_file=bint, repeats=cython.int)
cpdef void mark_tables(const int[::1] kinds, const int[::1] marks, const int[::1] files, unsigned long long[::1] shapes,
                       unsigned char[::1] repeated)

@cython.locals(gains=cython.longlong, gain=cython.longlong, submission=Py_ssize_t, i=Py_ssize_t)
cpdef long long list_gainers(const int[::1] distinct, const int[::1] bounds, const int[::1] ids,
                             const short[::1] values, int[::1] starts, int[::1] holders)

@cython.locals(count=Py_ssize_t, length=Py_ssize_t, sums=Py_ssize_t, paid=Py_ssize_t, best=Py_ssize_t, met=Py_ssize_t,
               submission=Py_ssize_t, others=Py_ssize_t, i=Py_ssize_t, k=Py_ssize_t, other=Py_ssize_t,
               costs=cython.longlong, value=cython.longlong, total=cython.longlong)
cpdef Py_ssize_t best_sums(const int[::1] distinct, const int[::1] bounds, const int[::1] ids, const short[::1] values,
                           const int[::1] starts, const int[::1] holders, long long miss, long long least,
                           long long[::1] scratch, long long[::1] found)
