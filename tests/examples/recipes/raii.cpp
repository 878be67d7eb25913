#include <cassert>
#include <stdexcept>

#include "recipe.h"

template <typename Exception> static bool throws(const Pool &pool, const char *text) {
    try {
        Parse(pool, text).get();
    } catch (const Exception &) {
        return true;
    }
    return false;
}

int main() try {
    const Pool pool = make_pool();
    assert(Parse(pool, "42").get() == 42);
    assert(throws<std::invalid_argument>(pool, "many"));
    for (int i = 0; i < 1000; i++) /* Each is freed while it is queued, running or done. */
        delete new Parse(pool, std::string(100, '9'));
    numbers_shutdown(pool.get());
    assert(throws<std::system_error>(pool, "42"));
} catch (...) {
    return 1;
}
