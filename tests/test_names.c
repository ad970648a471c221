#include "analyse/abbreviation.h"
#include "analyse/names.h"
#include "support/built_run.h"
#include "support/testing.h"

PP_TEST(test_short_names)
{
    static const char *const cases[][2] = {
        { "main", "main" },
        { "solve(int, double) [clone ._omp_fn.3] [clone .isra.0]", "solve" },
        { "solve(Grid<double>&, Grid<doub...", "solve" },
        { "int barrier<false>(kind, void (*)(void*)) [clone .isra.33]", "barrier<false>" },
        { "std::pair<int, int> const* ns::find<long, 4>(long)", "ns::find<long, 4>" },
        { "bool _INTERNAL8eaa::wait<flag<true> >(int)", "wait<flag<true> >" },
        { "(anonymous namespace)::refine(int)", "(anonymous namespace)::refine" },
        { "void a::(anonymous namespace)::b<int>(int)", "a::(anonymous namespace)::b<int>" },
        { "std::ostream& operator<< <int>(std::ostream&, int)", "operator<< <int>" },
        { "Grid::operator()(int, int) const", "Grid::operator()" },
        { "Matrix<double> ns::operator*<double>(Matrix<double> const&)", "ns::operator*<double>" },
        { "Key::operator<(Key const&)", "Key::operator<" },
        { "operator new(unsigned long)", "operator new" },
        { "cooperator(int)", "cooperator" },
        { "decltype(auto) visit<F>(F)", "visit<F>" },
        { "ns::{lambda()#1}::_FUN()", "ns::{lambda()#1}::_FUN" },
        { "void apply<Kernel<Vector&am...", "apply<Kernel<Vector" },
        { "name[abi:cxx11](int)", "name" },
        { "move._omp_fn.0", "move" },
        { "move.extracted.12", "move" },
        { "call.lto_priv.30.constprop.0", "call" },
        { "main.omp_outlined", "main" },
        { ".omp_outlined..5", ".omp_outlined..5" },
        { "org.cold.Start", "org.cold.Start" },
        { "exp@@GLIBC_2.29", "exp" },
        { "exp@plt", "exp@plt" },
        { "norm (inlined)", "norm" },
        { "__nv_pdv_module_pdv_kernel__PARALLEL_F1L67_1_", "pdv_kernel" },
        { "__nv_flux_mod_limit__PARALLEL_F1L7_1_", "limit" },
        { "__nv_pre_computation__F1L152_1", "pre_computation" },
        { "__nv_Fetch", "__nv_Fetch" },
        { "__grid_MOD_refine", "refine" },
        { "__grid_MOD_refine._omp_fn.1", "refine" },
        { "grid_mp_refine_", "refine" },
        { "grid_mp_refine_$omp$parallel_for@55", "refine" },
        { "_QMgridPrefine", "refine" },
        { "slot_mp_subscript", "slot_mp_subscript" },
        { "x_solve_._omp_fn.0", "x_solve" },
        { "dgemm_", "dgemm_" },
        { "Unknown function", "Unknown function" },
        { "Halo exchange (MPI)", "Halo exchange (MPI)" },
        { "main.(*Server).Run", "main.(*Server).Run" },
        { "...", "..." },
        { "", "[unknown]" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = pp_short_name(cases[i][0]);

        assert_string_equal(name, cases[i][1]);
    }
}

PP_TEST(test_any_symbol_has_a_short_name_within_it)
{
    static const char *const pieces[] = {
        "operator", "<",  ">",         "(",     ")",        " ", "...",   "__nv_", "_F1L2",
        "_mp_",     "_",  "__",        "_MOD_", " [clone ", "]", ".part", ".0",    "$omp$",
        "@",        "::", "_INTERNAL", "_QM",   "P",        "é", "&a",    "x"
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(4);

    for (int i = 0; i < 20000; i++) {
        g_autoptr(GString) symbol = g_string_new(NULL);

        for (int count = g_rand_int_range(random, 1, 8); count > 0; count--) {
            g_string_append(symbol, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        }
        g_autofree char *exact = g_strdup(symbol->str);
        g_autofree char *name = pp_short_name(exact);

        assert_contains(exact, name);
        assert_true(g_utf8_validate(name, -1, NULL));
    }
}

/* The groups' labels, hottest first, for functions "name" or "module!name" of falling time. */
static void
assert_groups(const char *const *symbols, gboolean ungrouped, const char *expected)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_FUNCTIONS);
    g_autoptr(GString) labels = g_string_new(NULL);

    for (int i = 0; symbols[i] != NULL; i++) {
        g_auto(GStrv) parts = g_strsplit(symbols[i], "!", 2);

        built_function(&built, parts[parts[1] != NULL], parts[1] != NULL ? parts[0] : "app", 10 - i,
                       NAN);
    }
    built.grouping.ungrouped = ungrouped;

    const PpBreakdown *breakdown = built_breakdown(&built);

    for (guint i = 0; i < breakdown->group_count; i++) {
        g_string_append_printf(labels, "%s%s", i > 0 ? "; " : "", breakdown->groups[i].label);
    }
    assert_string_equal(labels->str, expected);
}

#define SYMBOLS(...) ((const char *const[]){ __VA_ARGS__, NULL })

PP_TEST(test_clones_and_cut_names_form_one_group)
{
    assert_groups(SYMBOLS("top(int)", "f(int) [clone ._omp_fn.0]", "f(int)", "f(in..."), FALSE,
                  "f; top");
    assert_groups(SYMBOLS("top", "solve_", "solve_._omp_fn.0"), FALSE, "solve; top");
}

PP_TEST(test_unrelated_functions_stay_apart)
{
    assert_groups(SYMBOLS("norm(double)", "norm(float)"), FALSE, "norm(double); norm(float)");
    assert_groups(SYMBOLS("void f<1>(int)", "void f<2>(int)"), FALSE, "f<1>; f<2>");
    assert_groups(SYMBOLS("__a_MOD_init", "__b_MOD_init"), FALSE, "a::init; b::init");
    assert_groups(SYMBOLS("init", "libx.so!init"), FALSE, "init (app); init (libx.so)");
    assert_groups(SYMBOLS("solve", "solve_"), FALSE, "solve; solve_");
}

PP_TEST(test_ungrouped_rows_have_distinct_names)
{
    assert_groups(SYMBOLS("f._omp_fn.0", "f", "f", "g._omp_fn.1"), TRUE, "f._omp_fn.0; f; f #2; g");
}

PP_TEST(test_long_labels_keep_what_tells_them_apart)
{
    assert_groups(
        SYMBOLS("void run<library::detail::Loop<library::native::add_kernel, double> >(int)",
                "void run<library::detail::Loop<library::native::lerp_kernel, double> >(int)",
                "void other<library::detail::Loop<library::native::lerp_kernel, double> >(int)"),
        FALSE, "run<…add_kernel…>; run<…lerp_kernel…>; other<…>");
}

PP_TEST(test_labels_keep_the_middle_in_which_long_names_differ)
{
    g_autoptr(PpArena) arena = pp_arena_new();
    const char *names[] = {
        "advect_momentum_on_the_fine_grid_along_é_with_limiter_and_second_order_update",
        "advect_momentum_on_the_fine_grid_along_è_with_limiter_and_second_order_update"
    };

    pp_abbreviate_names(arena, names, 2);
    assert_contains(names[0], "along_é_with");
    assert_contains(names[1], "along_è_with");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_short_names),
        cmocka_unit_test(test_any_symbol_has_a_short_name_within_it),
        cmocka_unit_test(test_clones_and_cut_names_form_one_group),
        cmocka_unit_test(test_unrelated_functions_stay_apart),
        cmocka_unit_test(test_ungrouped_rows_have_distinct_names),
        cmocka_unit_test(test_long_labels_keep_what_tells_them_apart),
        cmocka_unit_test(test_labels_keep_the_middle_in_which_long_names_differ),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
