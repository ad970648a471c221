#include <malloc.h>
#include <sched.h>

#include "command.h"
#include "progress.h"

enum {
    BAR_WIDTH = 30,
    MOST_JOBS = 1024,
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpSite, pp_site_free)

typedef struct {
    PpSite *site;
    guint count;
    PpError **errors; /* per input */
    gint done;        /* atomic */
} Work;

static void
show_bar(guint done, guint count)
{
    g_autofree char *bar = g_strnfill((gsize)done * BAR_WIDTH / count, '#');

    progress_show("[%-*s] %u of %u", BAR_WIDTH, bar, done, count);
}

/* A pool cannot queue NULL, so a task is the address of its input's error. */
static void
write_page(gpointer task, gpointer data)
{
    Work *work = data;
    PpError **error = task;

    pp_site_write_page(work->site, (unsigned)(error - work->errors), error);
    show_bar((guint)g_atomic_int_add(&work->done, 1) + 1, work->count);
}

static ExitStatus
write_pages(PpSite *site, guint count, guint jobs)
{
    g_autofree PpError **errors = g_new0(PpError *, count);
    Work work = { .site = site, .count = count, .errors = errors };
    g_autoptr(GError) error = NULL;
    GThreadPool *pool = g_thread_pool_new(write_page, &work, (gint)MIN(jobs, count), TRUE, &error);
    ExitStatus status = EXIT_DONE;

    if (error != NULL) {
        return report_mistake("%s; ask for fewer with --jobs", error->message);
    }
    show_bar(0, count);
    for (guint i = 0; i < count; i++) {
        g_thread_pool_push(pool, &errors[i], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    /* Only now, so that the messages come in the order of the inputs. */
    for (guint i = 0; i < count; i++) {
        status = errors[i] != NULL ? report_error(errors[i]) : status;
    }
    return status;
}

/* Debian 12's GLib counts all of a node's cores, and not those that a batch job was given. */
static guint
count_usable_cores(void)
{
    cpu_set_t cores;

    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (guint)CPU_COUNT(&cores) : 1;
}

/* Or else each page's memory goes back to the system, and workers queue to fault it in again. */
static void
keep_freed_memory(void)
{
    mallopt(M_TOP_PAD, 16 << 20);
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
}

static ExitStatus
run_site(Arguments *arguments)
{
    guint64 jobs = count_usable_cores();
    PpError *error = NULL;

    if (arguments->operand_count == 0) {
        return report_mistake("no input; name a profile or a ONE View folder for each page");
    }
    if (arguments->outputs->len != 1 || g_str_equal(arguments->outputs->pdata[0], "-")) {
        return report_mistake("a site goes into one folder; name it, as in -o public");
    }
    if (arguments->jobs != NULL &&
        !g_ascii_string_to_unsigned(arguments->jobs, 10, 1, MOST_JOBS, &jobs, NULL)) {
        return report_mistake("--jobs takes a whole number from 1 to %d", MOST_JOBS);
    }
    g_autoptr(PpSite) site =
        pp_site_new(arguments->outputs->pdata[0], (const char *const *)arguments->operands,
                    arguments->options, &error);

    if (site == NULL) {
        return report_error(error);
    }
    keep_freed_memory();

    ExitStatus status = write_pages(site, arguments->operand_count, (guint)jobs);

    if (!pp_site_write_index(site, &error)) {
        status = report_error(error);
    }
    report_warning(pp_site_warning(site));
    return status;
}

const Command site_command = {
    .name = "site",
    .operands = "INPUT... -o FOLDER",
    .summary = "Publish one HTML page for each input, and an index.",
    .examples = "Here --label names an input, and --title the index.\n\n"
                "Examples:\n"
                "  perfplate site experiments/* -o public\n"
                "  perfplate site nightly/*.json -t ticket --anonymize --jobs 4 -o public",
    .options = TAKES_OUTPUT | TAKES_TEMPLATE | TAKES_DRAWING | TAKES_DATA | TAKES_JOBS,
    .run = run_site,
};
