/* The same bytes from any thread of a host program, and in any of its locales. */
#include <locale.h>
#include <pthread.h>
#include <stdlib.h>

#include <perfplate/perfplate.h>

#include "support/testing.h"

#ifdef __SANITIZE_THREAD__
/* These libraries guard their own caches with atomics and futexes, which ThreadSanitizer cannot see
 * in code built without it. A race between two accesses of ours is still reported. */
__attribute__((visibility("default"))) const char *__tsan_default_suppressions(void);

const char *
__tsan_default_suppressions(void)
{
    return "race:libcairo.so\nrace:libfontconfig.so\nrace:libharfbuzz.so\nrace:libpango\n"
           "race:tzset_internal\n";
}
#endif

static const char *const formats[] = { "pdf", "html", "svg",  "png", "md",
                                       "tex", "csv",  "json", "txt" };
static const char *const inputs[] = {
    "examples/profiles/avbp-loops.txt",
    "examples/profiles/cloverleaf-compilers.txt",
    "examples/profiles/cloverleaf-cpp-tree.txt",
};

enum {
    INPUT_COUNT = G_N_ELEMENTS(inputs)
};

typedef struct {
    char *path;
    PpOptions *options;
    GString *digests; /* a line for each format that could be written */
} Job;

static Job
start_job(gsize input)
{
    Job job = { .path = pp_test_project_path(inputs[input]),
                .options = pp_options_new(),
                .digests = g_string_new(NULL) };

    assert_true(pp_options_set(job.options, "dpi", "36.5", NULL));
    /* This name takes the system's fonts. */
    assert_true(pp_options_set(job.options, "label", "求解 حساب", NULL));
    return job;
}

/* It asserts nothing, as cmocka's checks belong to the main thread. */
static void *
run_job(void *data)
{
    Job *job = data;
    PpProfile *profile = pp_profile_new();
    PpReport *report = pp_profile_read(profile, job->path, job->options, NULL)
                           ? pp_report_new(profile, job->options, NULL)
                           : NULL;

    for (gsize i = 0; report != NULL && i < G_N_ELEMENTS(formats); i++) {
        size_t size = 0;
        g_autofree char *bytes = pp_report_render(report, formats[i], &size, NULL);
        g_autofree char *digest =
            g_compute_checksum_for_data(G_CHECKSUM_MD5, (guchar *)bytes, size);

        g_string_append_printf(job->digests, "%s %s\n", formats[i], size > 0 ? digest : "failed");
    }
    pp_report_free(report);
    pp_profile_free(profile);
    return NULL;
}

static char *
finish_job(Job job)
{
    assert_contains(job.digests->str, "txt");
    assert_lacks(job.digests->str, "failed");
    g_free(job.path);
    pp_options_free(job.options);
    return g_string_free(job.digests, FALSE);
}

static char *
digests_of(gsize input)
{
    Job job = start_job(input);

    run_job(&job);
    return finish_job(job);
}

/* It comes first, so that the threads also race to start the libraries. */
PP_TEST(test_threads_make_the_same_reports_as_one_does)
{
    Job jobs[INPUT_COUNT];
    pthread_t threads[INPUT_COUNT];

    for (gsize i = 0; i < INPUT_COUNT; i++) {
        jobs[i] = start_job(i);
    }
    for (gsize i = 0; i < INPUT_COUNT; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, run_job, &jobs[i]), 0);
    }
    for (gsize i = 0; i < INPUT_COUNT; i++) {
        pthread_join(threads[i], NULL);
    }
    for (gsize i = 0; i < INPUT_COUNT; i++) {
        g_autofree char *threaded = finish_job(jobs[i]);
        g_autofree char *alone = digests_of(i);

        assert_string_equal(threaded, alone);
    }
}

static void
run_program(const char *const *words)
{
    int status = -1;

    assert_true(g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                             NULL, &status, NULL));
    assert_int_equal(status, 0);
}

static void
remove_folder(const char *folder)
{
    run_program((const char *[]){ "rm", "-r", folder, NULL });
}

/* Turkish has a decimal comma, and an "I" whose lower case is not "i". */
PP_TEST(test_the_locale_of_the_host_changes_no_byte)
{
    if (!g_file_test("/usr/share/i18n/locales/tr_TR", G_FILE_TEST_EXISTS)) {
        skip();
    }
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *compiled = g_build_filename(folder, "tr_TR.UTF-8", NULL);

    run_program((const char *[]){ "localedef", "-i", "tr_TR", "-f", "UTF-8", compiled, NULL });
    g_setenv("LOCPATH", folder, TRUE);
    for (gsize i = 0; i < INPUT_COUNT; i++) {
        g_autofree char *plain = digests_of(i);

        assert_non_null(setlocale(LC_ALL, "tr_TR.UTF-8"));
        assert_string_equal(localeconv()->decimal_point, ",");

        g_autofree char *turkish = digests_of(i);

        setlocale(LC_ALL, "C");
        assert_string_equal(turkish, plain);
    }
    remove_folder(folder);
}

typedef struct {
    PpSite *site;
    unsigned index;
    bool is_written;
} Page;

static void *
write_page(void *data)
{
    Page *page = data;

    page->is_written = pp_site_write_page(page->site, page->index, NULL);
    return NULL;
}

PP_TEST(test_threads_share_a_site)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = pp_test_project_path(inputs[0]);
    PpSite *site = pp_site_new(folder, (const char *[]){ path, path, NULL }, NULL, NULL);
    Page pages[] = { { .site = site, .index = 0 }, { .site = site, .index = 1 } };
    pthread_t other;

    assert_int_equal(pthread_create(&other, NULL, write_page, &pages[1]), 0);
    write_page(&pages[0]);
    pthread_join(other, NULL);
    assert_true(pages[0].is_written && pages[1].is_written && pp_site_write_index(site, NULL));
    pp_site_free(site);
    remove_folder(folder);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_threads_make_the_same_reports_as_one_does),
        cmocka_unit_test(test_threads_share_a_site),
        cmocka_unit_test(test_the_locale_of_the_host_changes_no_byte),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
