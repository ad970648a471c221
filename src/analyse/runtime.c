#include "analyse/runtime.h"

#include <string.h>

#include "analyse/categories.h"
#include "base/rich.h"

static const PpRuntimeFamily svml_division = { "SVML integer div/rem", "SVML integer division",
                                               FALSE };
static const PpRuntimeFamily min_max = { "fmin/fmax", PP_CODE("fmin") "/" PP_CODE("fmax"), FALSE };
static const PpRuntimeFamily copying = { "memcpy/memset", PP_CODE("memcpy") "/" PP_CODE("memset"),
                                         FALSE };
static const PpRuntimeFamily openmp = { "OpenMP runtime", "OpenMP runtime", TRUE };
const PpRuntimeFamily pp_mpi_family = { "MPI runtime", "MPI runtime", TRUE };

#define LIST(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* What follows the first of the prefixes that the text starts with, or NULL. */
static const char *
after_any(const char *text, const char *const *prefixes)
{
    for (; text != NULL && *prefixes != NULL; prefixes++) {
        gsize length = strlen(*prefixes);

        if (strncmp(text, *prefixes, length) == 0) {
            return text + length;
        }
    }
    return NULL;
}

/* A routine is its bare name, or a variant whose prefix is reserved for the implementation. So a
 * program's own memcpy_rows is none. */
static gboolean
is_variant_of(const char *name, const char *const *routines)
{
    const char *variant =
        after_any(name, LIST("__libm_", "__intel_avx_rep_", "__intel_ssse3_rep_", "__intel_ssse3_",
                             "__intel_sse2_", "__intel_new_", "__intel_", "_intel_fast_", "__GI___",
                             "__GI_", "__"));
    const char *rest = after_any(variant != NULL ? variant : name, routines);

    return rest != NULL && (*rest == '\0' || *rest == '@' || (variant != NULL && *rest == '_'));
}

static gboolean
is_svml_division(const char *name)
{
    const char *width = after_any(name, LIST("__svml_i", "__svml_u"));

    return width != NULL && after_any(width + strspn(width, "0123456789"), LIST("div", "rem"));
}

const PpRuntimeFamily *
pp_runtime_family(const char *short_name, const char *module)
{
    if (is_svml_division(short_name)) {
        return &svml_division;
    }
    if (is_variant_of(short_name, LIST("fminf", "fmaxf", "fmin", "fmax"))) {
        return &min_max;
    }
    if (is_variant_of(short_name, LIST("memcpy", "memmove", "memset"))) {
        return &copying;
    }
    if (after_any(short_name, LIST("__kmp_", "__kmpc_", "GOMP_", "gomp_")) != NULL ||
        g_strcmp0(pp_module_category(module), "OMP") == 0) {
        return &openmp;
    }
    return NULL;
}

static gboolean
is_pseudo_module(const char *module)
{
    return module[0] == '[' ||
           g_strv_contains(LIST("kernel", "vmlinux", "SYSTEM CALL", "Unknown module"), module);
}

gboolean
pp_module_is_executable(const char *module)
{
    return !is_pseudo_module(module) && !pp_module_is_library(module);
}

gboolean
pp_module_is_system(const char *module)
{
    return is_pseudo_module(module) ||
           (pp_module_is_library(module) &&
            (pp_module_category(module) != NULL ||
             after_any(module,
                       LIST("ld-", "libc.", "libc-", "libstdc++", "libgfortran", "libgcc_s"))));
}

gsize
pp_module_stem_length(const char *module)
{
    const char *end = pp_module_is_library(module) ? g_strrstr(module, ".so") : NULL;

    if (end == NULL) {
        return strlen(module);
    }
    const char *version = end;

    while (version > module && (g_ascii_isdigit(version[-1]) || version[-1] == '.')) {
        version--;
    }
    gboolean is_versioned = version < end && version > module + 1 && version[-1] == '-';

    return (gsize)((is_versioned ? version - 1 : end) - module);
}
