find_package(absl REQUIRED)
find_package(GSL REQUIRED)
oddsmith_benchmark(sampling oddsmith::sampling absl::random_distributions GSL::gsl)
