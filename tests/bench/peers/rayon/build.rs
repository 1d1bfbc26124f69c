fn main() {
    cc::Build::new()
        .file("uts.c")
        .include("../../../../engine/src")
        .opt_level(2)
        .compile("uts");
}
