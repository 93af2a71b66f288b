/* Pins the work that the solver counts. A refactoring must not move it; a change to the search
 * moves it, and the new figures in its commit show what it gained and lost. */
#include "puzzles/lot/solve.h"
#include "support/lots.h"
#include "support/suite.h"

static const struct {
    const char *board;
    int optimum;
    uint64_t work;
} signature[] = {
    {"XX.BBSSNN/ZZOOQKKFF/YUUUQCC../Y.GM.PPP./AAGM...JT/..GWWH.JT/III..HVJT/..RRD.V.E/....D.LLE",
     12, 43134},
    {"llPPT.ddaae/QQK.T.ccc.e/U.K.BBB..NX/UJ.GjjjEENX/UJ.GZii..g./.AACZMF..g./.bbC.MFIISS/"
     "H..YYYhh.../H..DD..VV../.fW..RROkkk/.fWLLL.O...",
     10, 86954},
    {"YGWWS..UU/YG.ZSPPP./QQFZ.II../..FE.CRRT/AAXEOC..T/.KXEO.LLL/.KXBBNNNV/.K...DD.V/JJJHH.MMV",
     16, 115779},
    {".WW.UTVVVB/.K..UTbbbB/.KGGU....B/P.....CDDJ/PAA..EC..J/P.OOOECZL./.F....HZLa/.FSQX.HRRa/"
     ".NSQX.HYYa/.NSQ.IIIMM",
     12, 115537},
    {".ffWVVDOS./X..W..DOS./X.TgggDG.c/ZZT.BBBGhc/AAbE...GhF/J.bEILL.eF/JYYYI.HHeF/dNN.KUUURR/"
     "d..CK.PPP./.QQCMM.aa.",
     18, 316277},
    {"NN.CCLLL/PPUURR../.JJJDQQ./.AA.D.SG/TT.HFVSG/BBIHFVMM/WWIEEEK./.OO...K.", 26, 148845},
    {"HH.KK...Y/EEGG.RR.Y/Q.IIISS.F/Q.TZaNWLF/AATZaNWLF/MM.ZODBU./C...ODBU./CVVXXXBU./..JJPPP..",
     16, 188000},
    {"VVPPPZWW..d/.IS..ZkkY.d/.ISh..JLY../HHHhD.JL.Tm/.FFhD.E.OTm/AA..a.E.OTQ/llCCa.....Q/"
     "ccb.GKKBiM./RRb.G..BiM./.jj.ffNNgg./XX.UU..ee..",
     11, 229839},
    {"BBB.NNN./UUFJJTTT/Q.F..EI./QAA.REIC/....R..C/O.KDRHHC/O.KDSSG./LLMMPPG.", 27, 486432},
    {"II.JJ.G./QTU.KKG./QTUL.BRR/AAML.BV./FFM.PBV./.EM.PHCC/.E.DDHSS/OO..NNN.", 15, 301117},
};

START_TEST(the_work_is_as_it_was)
{
    const Lot lot = lot_from_text(signature[_i].board);
    Budget budget = {.limit = 1 << 30};
    Arena arena = {.budget = &budget};
    Effort effort = {.budget = &budget};
    const LotAnswer answer = lot_solve(&lot, &effort, &arena);
    arena_release_all(&arena);
    ck_assert_int_eq(answer.bounds.outcome, OUTCOME_SOLVED);
    ck_assert_int_eq(answer.bounds.lower_bound, signature[_i].optimum);
    ck_assert_uint_eq(effort.work, signature[_i].work);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_work_is_as_it_was, 0, COUNT_OF(signature));
}
