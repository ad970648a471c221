/* What belongs to compilers' runtimes and to the system, and so changes names between builds. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;    /* plain text */
    const char *label;   /* rich text */
    gboolean is_waiting; /* its time is mostly that of threads or ranks waiting for others */
} PpRuntimeFamily;

/* For code in an MPI library whose names cannot be trusted. */
extern const PpRuntimeFamily pp_mpi_family;

/* The family of routines that do the same job as this one, or NULL. */
const PpRuntimeFamily *pp_runtime_family(const char *short_name, const char *module);

/* Whether a module is neither a shared library, nor the kernel, nor unknown. */
gboolean pp_module_is_executable(const char *module);

/* Whether it is the kernel, unknown, or a library that most programs load. */
gboolean pp_module_is_system(const char *module);

/* The length of its name without versions: that of "libc" for "libc-2.28.so" and "libc.so.6". */
gsize pp_module_stem_length(const char *module);
