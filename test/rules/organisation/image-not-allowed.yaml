pass:
  - name: an allowed image
    parameters: { allow: ["ghcr.io/acme/*"] }
    pod:
      containers: [{ name: app, image: "ghcr.io/acme/shop:1.4.2" }]
  - name: no image to judge
    parameters: { allow: ["a.io"] }
    pod:
      containers: [{ name: app }, { name: other, image: "" }]
  - name: a host takes all below it, in any letter case
    parameters: { allow: ["a.io"] }
    pod:
      containers:
        - image: "a.io/x"
        - image: "a.io/x/y/z:1"
        - image: "A.IO/x"
        - image: "a.io/x@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
  - name: a trailing slash does too, and the case of a pattern is ignored
    parameters: { allow: ["A.io/team/", "b.io/"] }
    pod:
      containers:
        - image: "a.io/team/x"
        - image: "b.io/x"
  - name: Docker Hub's spellings
    parameters: { allow: ["nginx"] }
    pod:
      containers:
        - image: "nginx"
        - image: "nginx:1.27"
        - image: "library/nginx"
        - image: "docker.io/nginx"
        - image: "index.docker.io/library/nginx"
  - name: all of Docker Hub
    parameters: { allow: ["docker.io/*"] }
    pod:
      containers:
        - image: "nginx"
        - image: "acme/app"
        - image: "index.docker.io/acme/app"
  - name: Docker Hub by its old name
    parameters: { allow: ["index.docker.io/acme*"] }
    pod:
      containers:
        - image: "acme/app"
  - name: subdomains
    parameters: { allow: ["*.a.io/*"] }
    pod:
      containers:
        - image: "eu.a.io/x"
        - image: "one.eu.a.io/x/y"
  - name: stars within labels
    parameters: { allow: ["1.dkr.*.b.io", "*-docker.c.io"] }
    pod:
      containers:
        - image: "1.dkr.eu-west-1.b.io/x"
        - image: "us-docker.c.io/x"
  - name: ports and addresses
    parameters: { allow: ["a.io:5000", "b.io:*", "localhost:5000/*", "[::1]", "[::2]:5000"] }
    pod:
      containers:
        - image: "a.io:5000/x"
        - image: "b.io:1/x"
        - image: "b.io/x"
        - image: "localhost:5000/x"
        - image: "[::1]/x"
        - image: "[::2]:5000/x"
  - name: tags and digests
    parameters: { allow: ["a.io/x:1.*", "a.io/y@sha256:*", "*/z"] }
    pod:
      containers:
        - image: "a.io/x:1.2"
        - image: "a.io/y:3@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
        - image: "b.io/team/z"
  - name: what a deny list does not name
    parameters: { deny: ["a.io", "*:latest"] }
    pod:
      containers:
        - image: "a.io.example/x:1"
        - image: "b.io/a.io/x:1"
        - image: "a.io:5000/x:1"
        - image: "b.io/x@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
        - image: "${IMAGE}"
fail:
  - name: an image from elsewhere
    parameters: { allow: ["ghcr.io/acme/*"] }
    pod:
      containers: [{ name: app, image: "nginx:1.27" }]
    findings:
      - at: /containers/0/image
        message: container "app" uses "nginx:1.27", which is not an allowed image
  - name: lookalikes of a host
    parameters: { allow: ["a.io", "a.io/*"] }
    pod:
      containers:
        - image: "a.io.evil/x"
        - image: "a.io-evil.com/x"
        - image: "evil.io/a.io/x"
        - image: "evila.io/x"
        - image: "sub.a.io/x"
        - image: "aXio/x"
        - image: "a.io:1234/x"
        - image: "A.IO.evil/x"
        - image: "a.io"
        - image: "a.io:1234"
        - image: "a.io:1234@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
    findings:
      - at: /containers/0/image
        message: 'container #1 uses "a.io.evil/x", which is not an allowed image'
      - at: /containers/1/image
        message: 'container #2 uses "a.io-evil.com/x", which is not an allowed image'
      - at: /containers/2/image
        message: 'container #3 uses "evil.io/a.io/x", which is not an allowed image'
      - at: /containers/3/image
        message: 'container #4 uses "evila.io/x", which is not an allowed image'
      - at: /containers/4/image
        message: 'container #5 uses "sub.a.io/x", which is not an allowed image'
      - at: /containers/5/image
        message: 'container #6 uses "aXio/x", which is not an allowed image'
      - at: /containers/6/image
        message: 'container #7 uses "a.io:1234/x", which is not an allowed image'
      - at: /containers/7/image
        message: 'container #8 uses "A.IO.evil/x", which is not an allowed image'
      - at: /containers/8/image
        message: 'container #9 uses "a.io", which is not an allowed image'
      - at: /containers/9/image
        message: 'container #10 uses "a.io:1234", which is not an allowed image'
      - at: /containers/10/image
        message: 'container #11 uses "a.io:1234@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef", which is not an allowed image'
  - name: lookalikes of a subdomain
    parameters: { allow: ["*.a.io/*", "*.a.io", "*.a.io:latest"] }
    pod:
      containers:
        - image: "a.io/x"
        - image: "evila.io/x"
        - image: "eu.a.io.evil/x"
        - image: "evil.io/eu.a.io/x"
        - image: "evil.io/eu.a.io"
        - image: "eu.a.io:1234/x"
        - image: "eu.a.io"
    findings:
      - at: /containers/0/image
        message: 'container #1 uses "a.io/x", which is not an allowed image'
      - at: /containers/1/image
        message: 'container #2 uses "evila.io/x", which is not an allowed image'
      - at: /containers/2/image
        message: 'container #3 uses "eu.a.io.evil/x", which is not an allowed image'
      - at: /containers/3/image
        message: 'container #4 uses "evil.io/eu.a.io/x", which is not an allowed image'
      - at: /containers/4/image
        message: 'container #5 uses "evil.io/eu.a.io", which is not an allowed image'
      - at: /containers/5/image
        message: 'container #6 uses "eu.a.io:1234/x", which is not an allowed image'
      - at: /containers/6/image
        message: 'container #7 uses "eu.a.io", which is not an allowed image'
  - name: a star in a host stays within its label
    parameters: { allow: ["a.io*", "1.dkr.*.b.io/*"] }
    pod:
      containers:
        - image: "a.io.evil/x"
        - image: "a.io-evil.com/x"
        - image: "a.io:1234/x"
        - image: "1.dkr.evil.s3.b.io/x"
    findings:
      - at: /containers/0/image
        message: 'container #1 uses "a.io.evil/x", which is not an allowed image'
      - at: /containers/1/image
        message: 'container #2 uses "a.io-evil.com/x", which is not an allowed image'
      - at: /containers/2/image
        message: 'container #3 uses "a.io:1234/x", which is not an allowed image'
      - at: /containers/3/image
        message: 'container #4 uses "1.dkr.evil.s3.b.io/x", which is not an allowed image'
  - name: lookalikes of Docker Hub
    parameters: { allow: ["docker.io/*"] }
    pod:
      containers:
        - image: "docker.io.evil/x"
        - image: "index.docker.io.evil/x"
        - image: "evil.io/docker.io/x"
        - image: "Evil/x"
        - image: "localhost/x"
        - image: "evil:5000/x"
        - image: "docker.io:5000/x"
    findings:
      - at: /containers/0/image
        message: 'container #1 uses "docker.io.evil/x", which is not an allowed image'
      - at: /containers/1/image
        message: 'container #2 uses "index.docker.io.evil/x", which is not an allowed image'
      - at: /containers/2/image
        message: 'container #3 uses "evil.io/docker.io/x", which is not an allowed image'
      - at: /containers/3/image
        message: 'container #4 uses "Evil/x", which is not an allowed image'
      - at: /containers/4/image
        message: 'container #5 uses "localhost/x", which is not an allowed image'
      - at: /containers/5/image
        message: 'container #6 uses "evil:5000/x", which is not an allowed image'
      - at: /containers/6/image
        message: 'container #7 uses "docker.io:5000/x", which is not an allowed image'
  - name: lookalikes of a repository
    parameters: { allow: ["a.io/team/*", "nginx", "acme/*"] }
    pod:
      containers:
        - image: "a.io/team-evil/x"
        - image: "a.io/team"
        - image: "a.io/evil/team/x"
        - image: "evil/nginx"
        - image: "evil.io/nginx"
        - image: "nginx-evil"
        - image: "evil.io/acme/x"
        - image: "Acme/x"
    findings:
      - at: /containers/0/image
        message: 'container #1 uses "a.io/team-evil/x", which is not an allowed image'
      - at: /containers/1/image
        message: 'container #2 uses "a.io/team", which is not an allowed image'
      - at: /containers/2/image
        message: 'container #3 uses "a.io/evil/team/x", which is not an allowed image'
      - at: /containers/3/image
        message: 'container #4 uses "evil/nginx", which is not an allowed image'
      - at: /containers/4/image
        message: 'container #5 uses "evil.io/nginx", which is not an allowed image'
      - at: /containers/5/image
        message: 'container #6 uses "nginx-evil", which is not an allowed image'
      - at: /containers/6/image
        message: 'container #7 uses "evil.io/acme/x", which is not an allowed image'
      - at: /containers/7/image
        message: 'container #8 uses "Acme/x", which is not an allowed image'
  - name: another port, or none
    parameters: { allow: ["a.io:5000/*"] }
    pod:
      containers:
        - image: "a.io/x"
        - image: "a.io:50000/x"
        - image: "a.io:500/x"
    findings:
      - at: /containers/0/image
        message: 'container #1 uses "a.io/x", which is not an allowed image'
      - at: /containers/1/image
        message: 'container #2 uses "a.io:50000/x", which is not an allowed image'
      - at: /containers/2/image
        message: 'container #3 uses "a.io:500/x", which is not an allowed image'
  - name: another tag, or no digest
    parameters: { allow: ["a.io/x:1.*", "a.io/y@sha256:*"] }
    pod:
      containers:
        - image: "a.io/x"
        - image: "a.io/x:2.1"
        - image: "a.io/x@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
        - image: "a.io/y:1"
    findings:
      - at: /containers/0/image
        message: 'container #1 uses "a.io/x", which is not an allowed image'
      - at: /containers/1/image
        message: 'container #2 uses "a.io/x:2.1", which is not an allowed image'
      - at: /containers/2/image
        message: 'container #3 uses "a.io/x@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef", which is not an allowed image'
      - at: /containers/3/image
        message: 'container #4 uses "a.io/y:1", which is not an allowed image'
  - name: what does not parse is not allowed
    parameters: { allow: ["a.io/*", "*"] }
    pod:
      containers:
        - image: "a.io:1234@evil.io/x"
        - image: "a.io/../x"
        - image: "a.io//x"
        - image: "a.io/X"
        - image: "a.io/x@sha256:abc"
        - image: "a.io./x"
        - image: "а.io/x"
        - image: " a.io/x"
        - image: "https://a.io/x"
        - image: "${IMAGE}"
    findings:
      - at: /containers/0/image
        message: 'container #1 uses "********", which is no valid image reference'
      - at: /containers/1/image
        message: 'container #2 uses "a.io/../x", which is no valid image reference'
      - at: /containers/2/image
        message: 'container #3 uses "a.io//x", which is no valid image reference'
      - at: /containers/3/image
        message: 'container #4 uses "a.io/X", which is no valid image reference'
      - at: /containers/4/image
        message: 'container #5 uses "a.io/x@sha256:abc", which is no valid image reference'
      - at: /containers/5/image
        message: 'container #6 uses "a.io./x", which is no valid image reference'
      - at: /containers/6/image
        message: 'container #7 uses "а.io/x", which is no valid image reference'
      - at: /containers/7/image
        message: 'container #8 uses " a.io/x", which is no valid image reference'
      - at: /containers/8/image
        message: 'container #9 uses "https://a.io/x", which is no valid image reference'
      - at: /containers/9/image
        message: 'container #10 uses "${IMAGE}", which is no valid image reference'
  - name: deny wins over allow
    parameters: { allow: ["a.io/*"], deny: ["a.io/old/*"] }
    pod:
      containers:
        - image: "a.io/old/x"
    findings:
      - at: /containers/0/image
        message: 'container #1 uses "a.io/old/x", which "a.io/old/*" denies'
  - name: no spelling of a host escapes a deny list
    parameters: { deny: ["a.io"] }
    pod:
      containers:
        - image: "A.IO/x"
        - image: "a.io:443/x"
        - image: "a.io:0443/x"
    findings:
      - at: /containers/0/image
        message: 'container #1 uses "A.IO/x", which "a.io" denies'
      - at: /containers/1/image
        message: 'container #2 uses "a.io:443/x", which "a.io" denies'
      - at: /containers/2/image
        message: 'container #3 uses "a.io:0443/x", which "a.io" denies'
  - name: nor does one of Docker Hub
    parameters: { deny: ["nginx"] }
    pod:
      containers:
        - image: "docker.io/nginx"
        - image: "INDEX.docker.io/library/nginx"
        - image: "index.docker.io:443/library/nginx"
        - image: "registry-1.docker.io/library/nginx"
        - image: "registry.hub.docker.com/library/nginx"
    findings:
      - at: /containers/0/image
        message: 'container #1 uses "docker.io/nginx", which "nginx" denies'
      - at: /containers/1/image
        message: 'container #2 uses "INDEX.docker.io/library/nginx", which "nginx" denies'
      - at: /containers/2/image
        message: 'container #3 uses "index.docker.io:443/library/nginx", which "nginx" denies'
      - at: /containers/3/image
        message: 'container #4 uses "registry-1.docker.io/library/nginx", which "nginx" denies'
      - at: /containers/4/image
        message: 'container #5 uses "registry.hub.docker.com/library/nginx", which "nginx" denies'
  - name: in a deny list a star crosses labels
    parameters: { deny: ["mirror.*"] }
    pod:
      containers:
        - image: "mirror.eu.a.io:5000/x"
    findings:
      - at: /containers/0/image
        message: 'container #1 uses "mirror.eu.a.io:5000/x", which "mirror.*" denies'
  - name: no tag means latest
    parameters: { deny: ["*:latest"] }
    pod:
      containers:
        - image: "nginx"
        - image: "a.io/x:latest"
    findings:
      - at: /containers/0/image
        message: 'container #1 uses "nginx", which "*:latest" denies'
      - at: /containers/1/image
        message: 'container #2 uses "a.io/x:latest", which "*:latest" denies'
  - name: init and ephemeral containers, and image volumes
    parameters: { allow: ["a.io"] }
    pod:
      initContainers: [{ name: setup, image: busybox }]
      containers: [{ name: app, image: a.io/x }]
      ephemeralContainers: [{ name: debug, image: busybox }]
      volumes: [{ name: model, image: { reference: b.io/model } }]
    findings:
      - at: /initContainers/0/image
        message: init container "setup" uses "busybox", which is not an allowed image
      - at: /ephemeralContainers/0/image
        message: ephemeral container "debug" uses "busybox", which is not an allowed image
      - at: /volumes/0/image/reference
        message: volume "model" uses "b.io/model", which is not an allowed image
