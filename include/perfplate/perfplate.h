/* perfplate turns profile data into reports and figures.
 *
 * Read or build a PpProfile, make a PpReport of it, and write that in any format.
 *
 * A function that can fail returns false or NULL and, unless `error` is NULL, stores a PpError
 * there for the caller to free. Strings are UTF-8 and are copied. Every _free() takes NULL. The
 * library never prints or exits. A profile and its reports belong to one thread at a time; threads
 * may share options that none of them changes. */
#ifndef PERFPLATE_H
#define PERFPLATE_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PP_PUBLIC __attribute__((visibility("default")))

typedef struct PpError PpError;
typedef struct PpOptions PpOptions;
typedef struct PpProfile PpProfile;
typedef struct PpReport PpReport;
typedef struct PpSite PpSite;
struct _cairo; /* NOLINT(bugprone-reserved-identifier): Cairo's own name for cairo_t */

PP_PUBLIC const char *pp_version(void);

/* "FILE:LINE: cause; what to do". This and the file's name belong to the error. */
PP_PUBLIC const char *pp_error_message(const PpError *error);
/* NULL and 0 if the error has no such place. */
PP_PUBLIC const char *pp_error_file(const PpError *error);
PP_PUBLIC size_t pp_error_line(const PpError *error);
PP_PUBLIC void pp_error_free(PpError *error);

/* Wherever options are taken, NULL means the defaults. */
PP_PUBLIC PpOptions *pp_options_new(void);
PP_PUBLIC void pp_options_free(PpOptions *options);

/* Sets a long option of the command line, without its dashes: "theme", "size", "only" and so on. A
 * switch such as "anonymize" takes NULL. "label", "rename" and "set" add to a list. Besides those,
 * "figure" names the kind of a lone figure, "max-slowdown" asks for the verdict of `check`, and
 * "date" (YYYY-MM-DD) stands in where a profile has none. Fails on an unknown name or a bad value.
 */
PP_PUBLIC bool pp_options_set(PpOptions *options, const char *name, const char *value,
                              PpError **error);

/* An empty profile. */
PP_PUBLIC PpProfile *pp_profile_new(void);
PP_PUBLIC void pp_profile_free(PpProfile *profile);

/* Both add the runs of one input, in any known format. `path` is a file, a ONE View folder, or "-"
 * for standard input. After a failure the profile is as it was. Pass the options of the report to
 * come: "keep-paths" acts here. */
PP_PUBLIC bool pp_profile_read(PpProfile *profile, const char *path, const PpOptions *options,
                               PpError **error);
PP_PUBLIC bool pp_profile_read_memory(PpProfile *profile, const char *name, const void *bytes,
                                      size_t size, const PpOptions *options, PpError **error);

/* Starts a run of your own numbers. A failure of these three, too, leaves the profile as it was.
 * `wall_seconds` is NAN if the functions make up all of it. */
PP_PUBLIC bool pp_profile_add_run(PpProfile *profile, const char *label, double wall_seconds,
                                  PpError **error);

/* Adds to that run. `seconds` counts the function's loops but not its callees. `module` may be
 * NULL. */
PP_PUBLIC bool pp_profile_add_function(PpProfile *profile, const char *name, const char *module,
                                       double seconds, PpError **error);

/* Adds to that function, depth first: `parent_id` is that of the last loop or of one around it, or
 * -1 at the top level. `id` is 0 or more, and unique in the module. `seconds` leaves out nested
 * loops. `file` may be NULL, and the lines 0. */
PP_PUBLIC bool pp_profile_add_loop(PpProfile *profile, int id, int parent_id, const char *file,
                                   unsigned first_line, unsigned last_line, double seconds,
                                   PpError **error);

/* Analyses the profile, which must outlive the report and gain no rows meanwhile. One profile can
 * have many reports: names that the options change are changed in this report alone. The options
 * may be freed afterwards. */
PP_PUBLIC PpReport *pp_report_new(PpProfile *profile, const PpOptions *options, PpError **error);
PP_PUBLIC void pp_report_free(PpReport *report);

/* The first finding, as plain text that belongs to the report. */
PP_PUBLIC const char *pp_report_headline(const PpReport *report);

/* The verdict that the option "max-slowdown" asks for. */
PP_PUBLIC bool pp_report_has_slowdown(const PpReport *report);

/* What went less than well in the outputs made so far, or NULL. It belongs to the report. */
PP_PUBLIC const char *pp_report_warning(PpReport *report);

/* Whether a format ("pdf", "html", ...), or if that is NULL the path's extension, is known. */
PP_PUBLIC bool pp_format_check(const char *path, const char *format, PpError **error);

/* Replaces the file in one step, so that a failure leaves an earlier one whole. A NULL format means
 * that of the path's extension. A file that the profile was read from is refused. */
PP_PUBLIC bool pp_report_write(PpReport *report, const char *path, const char *format,
                               PpError **error);

/* The same for NULL-terminated paths, each in the format of its extension. If one cannot be made,
 * none is replaced. */
PP_PUBLIC bool pp_report_write_all(PpReport *report, const char *const *paths, PpError **error);

/* The bytes of such a file in memory, followed by a NUL that `size` does not count. Release them
 * with free().
 */
PP_PUBLIC char *pp_report_render(PpReport *report, const char *format, size_t *size,
                                 PpError **error);

/* Lays the pages out. Returns 0 on failure. */
PP_PUBLIC unsigned pp_report_page_count(PpReport *report, PpError **error);

/* Pages count from 0, up to pp_report_page_count(). Sizes are in points. */
PP_PUBLIC bool pp_report_page_size(PpReport *report, unsigned page, double *width, double *height,
                                   PpError **error);

/* Draws a page on a cairo_t, from its origin, one unit to the point. The context's state is
 * as it was afterwards. */
PP_PUBLIC bool pp_report_draw_page(PpReport *report, unsigned page, struct _cairo *cairo,
                                   PpError **error);

/* Plans a folder with one HTML page for each of the NULL-terminated inputs, and makes the folder.
 * Here the option "label" names an input and "title" the index. A site deletes nothing, and
 * replaces only files that a site wrote. */
PP_PUBLIC PpSite *pp_site_new(const char *folder, const char *const *inputs,
                              const PpOptions *options, PpError **error);
PP_PUBLIC void pp_site_free(PpSite *site);

/* Reads one input and writes its page. Call it once for each index, from any threads. */
PP_PUBLIC bool pp_site_write_page(PpSite *site, unsigned index, PpError **error);

/* Writes index.html, once all pages are done. Then fails if a "rename" suited no input. */
PP_PUBLIC bool pp_site_write_index(PpSite *site, PpError **error);

/* After that, what the user should know of the folder; or NULL. It belongs to the site. */
PP_PUBLIC const char *pp_site_warning(const PpSite *site);

/* The built-in templates and figure kinds, by index: NULL past the last. These strings, and a
 * template's XML, are static. */
PP_PUBLIC const char *pp_builtin_template_name(unsigned index);
PP_PUBLIC const char *pp_builtin_template_summary(unsigned index);
PP_PUBLIC const char *pp_builtin_template_xml(const char *name, PpError **error);
PP_PUBLIC const char *pp_figure_kind_name(unsigned index);

/* Advice for someone who typed none of the NULL-terminated names, such as: did you mean "nest"?
 * Release it with free(). */
PP_PUBLIC char *pp_suggest(const char *typed, const char *const *names);

#ifdef __cplusplus
}
#endif

#endif
