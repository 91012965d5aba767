import cython

cdef int NEXT, NEAR, WINDOW, BACKGROUND, WAYS, CONTEXTS
cdef double SURE_ODDS, DRIFT

@cython.locals(at=Py_ssize_t, kind=Py_ssize_t, k=int, first=int, after=int)
cpdef void merge(
    const unsigned int[::1] keys, const int[::1] starts, const int[::1] places,
    const unsigned int[::1] other_keys, const int[::1] other_starts, int[::1] firsts, int[::1] afters)

@cython.locals(i=int, k=int, first=int, here=int, cell=int, previous=int, decayed=double)
cpdef void find_seeds(
    const int[::1] firsts, const int[::1] afters, const int[::1] places, const double[::1] worth,
    int most, int block, double decay, double[::1] scores, double[::1] strengths, int[::1] targets)

@cython.final
cdef class Extender:
    cdef const int[::1] firsts, afters, places
    cdef const double[::1] chances, priors
    cdef double[::1] counts, masses, odds
    cdef int[::1] runs, owners, links
    cdef int reach, patience
    cdef double memory, least_odds, saved

    @cython.locals(pieces=int, row=Py_ssize_t, i=int, j=int, k=int, start=int, end=int)
    cpdef int grow(self, const int[::1] seeds, double min_odds)

    @cython.locals(
        places="const int[::1]", masses="double[::1]", counts="double[::1]", runs="int[::1]", reach=int, k=int,
        anchor=int, misses=int, centre=double, run=int, old_first=int, old_after=int, old_side=int, old_total=double,
        since_best=double, leave=int, row=int, scale=double, left=int, right=int, first=int, after=int,
        top=int, middle=int, side=int, by_next=double, by_near=double, by_window=double, by_background=double,
        most=double, link=int, old=int, slot=int, following=double, ahead=int, near=double, window=double,
        total=double, mid=int)
    cdef int follow(self, int i, int j, int step, int stop, int low, int high)

cdef double _nearness(int ahead, int misses)
