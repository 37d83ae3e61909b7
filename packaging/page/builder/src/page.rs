//! Assembles the page's files, and fills in `index.html`.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::Context;
use sha2::{Digest, Sha256};

use crate::{Options, bindings, compile::compile_client, compress, fonts};

/// The contents of the page's files, by file name.
pub struct Page(BTreeMap<String, Vec<u8>>);

impl Page {
    /// Compiles the client, and gathers and compresses everything that a browser downloads.
    ///
    /// # Errors
    /// Fails if Rust's WebAssembly target is missing, the client does not compile, or a file can't
    /// be read.
    pub fn build(options: &Options) -> anyhow::Result<Self> {
        let mut page = Self(BTreeMap::new());
        let korean_font = match &options.korean_font {
            Some(path) => read(path)?,
            None => fonts::korean(),
        };
        let client = bindings::generate(&compile_client(options)?)?;
        let folder = options.project.join("client");
        let source = |path| read(&folder.join(path));
        let placeholders = [
            ("@WASM_BYTES@", client.wasm.len().to_string()),
            ("@WASM@", page.add("client", "wasm", client.wasm)),
            ("@BINDINGS@", page.add("client", "js", client.bindings.into())),
            ("@LOADER@", page.add("load", "js", source("web/load.js")?)),
            ("@STYLE@", page.add("page", "css", source("web/page.css")?)),
            ("@ICON@", page.add("icon", "svg", source("assets/icon.svg")?)),
            ("@PREVIEW@", page.add("preview", "png", source("assets/icon.png")?)),
            ("@BOLD_FONT@", page.add("bold", "ttf", fonts::bold()?)),
            ("@HANGUL_FONT@", page.add("hangul", "ttf", korean_font)),
            ("@LANGUAGES@", page.add_languages(&folder.join("languages"))?),
        ];
        let template = String::from_utf8(source("web/index.html")?)?;
        let mut index: String =
            template.split_inclusive('\n').filter(|line| !line.starts_with("<!--")).collect();
        for (placeholder, value) in placeholders {
            index = index.replace(placeholder, &value);
        }
        page.0.insert("index.html".into(), index.into());
        page.add_compressed_copies(options)?;
        Ok(page)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Returns the size of the whole page with gzip.
    pub fn gzip_bytes(&self) -> usize {
        self.0.iter().filter(|(name, _)| name.ends_with(".gz")).map(|(_, file)| file.len()).sum()
    }

    /// Replaces `folder` with the page's files.
    ///
    /// # Errors
    /// Fails if the folder can't be written.
    pub fn write(&self, folder: &Path) -> anyhow::Result<()> {
        let write = || {
            if folder.exists() {
                fs::remove_dir_all(folder)?;
            }
            fs::create_dir_all(folder)?;
            self.0.iter().try_for_each(|(name, file)| fs::write(folder.join(name), file))
        };
        write().with_context(|| format!("{} can't be written", folder.display()))
    }

    /// Adds a file and returns its name. The name holds a hash of the contents, because browsers
    /// cache the file for ever.
    fn add(&mut self, stem: &str, extension: &str, contents: Vec<u8>) -> String {
        let digest = Sha256::digest(&contents);
        let hash: String = digest.iter().take(8).map(|byte| format!("{byte:02x}")).collect();
        let name = format!("{stem}-{hash}.{extension}");
        self.0.insert(name.clone(), contents);
        name
    }

    /// Adds the translations, and returns the `<link>` elements by which the client finds them.
    fn add_languages(&mut self, folder: &Path) -> anyhow::Result<String> {
        let mut links = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let file_name = entry.file_name();
            let code = file_name.to_str().and_then(|name| name.strip_suffix(".ftl"));
            // English is compiled into the client.
            if let Some(code) = code.filter(|&code| code != "en") {
                let name = self.add(code, "ftl", read(&entry.path())?);
                links
                    .push(format!(r#"<link id="language-{code}" rel="related" href="/{name}" />"#));
            }
        }
        links.sort();
        Ok(links.concat())
    }

    fn add_compressed_copies(&mut self, options: &Options) -> anyhow::Result<()> {
        let mut copies = Vec::new();
        for (name, plain) in &self.0 {
            copies.push((format!("{name}.gz"), compress::gzip(plain)?));
            if options.brotli {
                copies.push((format!("{name}.br"), compress::brotli(plain)?));
            }
        }
        self.0.extend(copies);
        Ok(())
    }
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("{} can't be read", path.display()))
}
