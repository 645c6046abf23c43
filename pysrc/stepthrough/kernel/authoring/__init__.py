"""The actions that only a build asks for. Readers never download these modules."""
