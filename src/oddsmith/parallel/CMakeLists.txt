find_package(TBB REQUIRED)
oddsmith_library(parallel PRIVATE TBB::tbb)
