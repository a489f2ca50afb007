// Linked into each program of a build with AddressSanitizer, so that it reports only our own leaks.
#define EXPORTED __attribute__((visibility("default")))

// NOLINTBEGIN(bugprone-reserved-identifier)
EXPORTED const char *__lsan_default_suppressions(void);
EXPORTED const char *__lsan_default_options(void);
EXPORTED const char *__asan_default_options(void);
EXPORTED int dlclose(void *library);

// assimp 5.2 leaves a stream open when it gives up on a file.
const char *__lsan_default_suppressions(void) {
    return "leak:libpocl\nleak:libLLVM\nleak:libclang-cpp\nleak:_dri.so\nleak:liboclgrind\n"
           "leak:libassimp\n";
}

const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}

// Oclgrind is preloaded, and the product handles an allocation that fails. GCC 12's leak check
// now and then crashes on a driver's thread-local storage, unless it is told to ignore that.
// LLVM gives a thread a signal stack of its own, which the sanitizer would try to unmap.
const char *__asan_default_options(void) {
    return "verify_asan_link_order=0:allocator_may_return_null=1:intercept_tls_get_addr=0:"
           "use_sigaltstack=0";
}
// NOLINTEND(bugprone-reserved-identifier)

// A driver's leaks could not be told from ours once it was unloaded.
int dlclose(void *library) {
    (void)library;
    return 0;
}
